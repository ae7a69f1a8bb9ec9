#include "tests/engine/cel/outcomes.hpp"
#include "tests/support/catch.hpp"

namespace stowage::cel::test {

TEST_CASE("CEL addresses and networks", "[cel]") {
    checkOutcomes({
        {"spelling",
         "string(ip('2001:DB8:0:0:1:0:0:1')) == '2001:db8::1:0:0:1' && string(ip('::1.2.3.4')) == '::102:304'"},
        {"canonical", "ip.isCanonical('2001:db8::1') && !ip.isCanonical('2001:DB8::1')"},
        {"not addresses", "isIP('01.2.3.4') || isIP('::ffff:1.2.3.4') || isIP('fe80::1%eth0') || isIP('')", "false"},
        {"classes",
         "ip('127.9.0.1').isLoopback() && ip('ff12::1').isLinkLocalMulticast() && ip('febf::1').isLinkLocalUnicast()"},
        {"global", "ip('10.0.0.1').isGlobalUnicast() && !ip('255.255.255.255').isGlobalUnicast()"},
        {"a zone", "ip('fe80::1%eth0').family() == 6", R"(IP address "fe80::1%eth0" with zone value is not allowed)"},
        {"a bad field", "ip('1.2.3.256').family() == 4",
         R"(IP Address "1.2.3.256" parse error during conversion from string: )"
         R"(ParseAddr("1.2.3.256"): IPv4 field has value >255)"},
        {"masking", "string(cidr('10.1.2.3/9').masked()) == '10.0.0.0/9' && cidr('10.0.0.1/8').ip() == ip('10.0.0.1')"},
        {"containing",
         "cidr('10.0.0.0/8').containsCIDR('10.1.0.0/16') && !cidr('10.0.0.0/16').containsCIDR('10.0.0.0/8')"},
        {"families are apart", "cidr('::/0').containsIP(ip('1.2.3.4'))", "false"},
        {"containing no address", "cidr('10.0.0.0/8').containsIP('a')", "no such overload"},
        {"not networks", "isCIDR('10.0.0.0/08') || isCIDR('10.0.0.0/33') || isCIDR('10.0.0.0')", "false"},
    });
}

TEST_CASE("CEL URLs", "[cel]") {
    checkOutcomes({
        {"parts", "cel.bind(u, url('HTTPS://me:pw@[::1]:80/a'), "
                  "[u.getScheme(), u.getHost(), u.getHostname(), u.getPort()] == ['https', '[::1]:80', '::1', '80'])"},
        {"the query", "url('/?k=1&k=a+b&j&x;y=1#f').getQuery() == {'k': ['1', 'a b'], 'j': ['']}"},
        {"the path", "url('/a b/%2f').getEscapedPath() == '/a%20b//' && url('/a/%2f').getEscapedPath() == '/a/%2f'"},
        {"URLs", "isURL('/a') && isURL('mailto:a@b') && isURL('*') && isURL('http://')"},
        {"not URLs", "['a/b', '', 'http://a b', 'http://a:b', '/%zz', 'http://[a]'].exists(u, isURL(u))", "false"},
        {"equality", "url('HTTP://a/b') == url('http://a/b') && url('http://a/b') != url('http://a/b?')"},
        {"relative", "url('a').getHost() == ''",
         R"(URL parse error during conversion from string: parse "a": invalid URI for request)"},
    });
}

TEST_CASE("CEL named formats", "[cel]") {
    checkOutcomes({
        {"by name", "format.named('uri').value() == format.uri() && !format.named('UUID').hasValue()"},
        {"valid", "format.qualifiedName().validate('a.b/C_d').hasValue()", "false"},
        {"a prefix", "format.dns1123LabelPrefix().validate('a-').hasValue()", "false"},
        {"a complaint", "format.dns1123Label().validate('a.b').value() == ['must not contain dots']"},
        {"base64", "!format.byte().validate('YQ==').hasValue() && format.byte().validate('YQ').hasValue()"},
        {"a date", "format.date().validate('2021-02-29').value() == ['invalid date']"},
        {"a time", "format.datetime().validate('2020-02-29t23:59:59.5z').hasValue()", "false"},
    });
}

} // namespace stowage::cel::test
