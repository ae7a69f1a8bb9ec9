#include "engine/cel/library/address.hpp"
#include "engine/cel/library/library.hpp"
#include "engine/cel/runtime/characters.hpp"

#include <algorithm>

namespace stowage::cel {
namespace {

using namespace std::string_view_literals;

// The text of an IP is its bytes. That of a CIDR has one more, for the length of the prefix.

std::string_view addressOf(const Value& network) {
    return network.text().substr(0, network.size - 1);
}

std::size_t prefixLengthOf(const Value& network) {
    return static_cast<unsigned char>(network.text().back());
}

std::string maskedTo(std::string_view address, std::size_t bits) {
    std::string masked(address);
    for (char& byte : masked) {
        const std::size_t kept = std::min<std::size_t>(bits, 8);
        byte = static_cast<char>(byte & (0xff00 >> kept));
        bits -= kept;
    }
    return masked;
}

bool sharePrefix(std::string_view left, std::string_view right, std::size_t bits) {
    return maskedTo(left, bits) == maskedTo(right, bits);
}

bool isMapped(std::string_view address) {
    return address.starts_with("\0\0\0\0\0\0\0\0\0\0\xff\xff"sv);
}

Value toIp(Context& context, const Value& from) {
    if (from.kind == Kind::Ip) return from;
    const std::string_view text = from.text();
    const Result<std::string> address = readAddress(text);
    if (!address)
        return context.error("IP Address {} parse error during conversion from string: {}", quote(text),
                             address.error());
    if (text.find('%') != std::string_view::npos)
        return context.error("IP address {} with zone value is not allowed", quote(text));
    if (isMapped(*address)) return context.error("IPv4-mapped IPv6 address {} is not allowed", quote(text));
    return context.text(*address, Kind::Ip);
}

Result<std::string> readNetwork(std::string_view text) {
    const std::size_t slash = text.rfind('/');
    if (slash == std::string_view::npos) return failure("no '/'");
    Result<std::string> address = readAddress(text.substr(0, slash));
    if (!address) return address;
    if (text.find('%') < slash) return failure("IPv6 zones cannot be present in a prefix");
    const std::string_view digits = text.substr(slash + 1);
    const auto bits = parseWhole<std::int64_t>(digits);
    if (!bits || (digits.size() > 1 && digits.front() < '1')) return failure("bad bits after slash: " + quote(digits));
    if (*bits > 8 * std::ssize(*address)) return failure("prefix length out of range");
    return *address + static_cast<char>(*bits);
}

Value toCidr(Context& context, const Value& from) {
    if (from.kind == Kind::Cidr) return from;
    constexpr std::string_view kLead = "network address parse error during conversion from string";
    const Result<std::string> network = readNetwork(from.text());
    if (!network)
        return context.error("{0}: {0}: netip.ParsePrefix({1}): {2}", kLead, quote(from.text()), network.error());
    if (isMapped(*network))
        return context.error("{}: IPv4-mapped IPv6 address {} is not allowed", kLead, quote(from.text()));
    return context.text(*network, Kind::Cidr);
}

bool isUnspecified(std::string_view address) {
    return address.find_first_not_of('\0') == std::string_view::npos;
}

bool isLoopback(std::string_view address) {
    return address.size() == 4 ? address.front() == 127 : isUnspecified(address.substr(0, 15)) && address.back() == 1;
}

bool isLinkLocalUnicast(std::string_view address) {
    return address.size() == 4 ? address.starts_with("\xa9\xfe") : sharePrefix(address.substr(0, 2), "\xfe\x80", 10);
}

bool isLinkLocalMulticast(std::string_view address) {
    if (address.size() == 4) return address.starts_with("\xe0\0\0"sv);
    return address.starts_with('\xff') && (address[1] & 0xf) == 2;
}

bool isGlobalUnicast(std::string_view address) {
    const bool isForMany = address.size() == 4
                               ? sharePrefix(address.substr(0, 1), "\xe0", 4) || address == "\xff\xff\xff\xff"
                               : address.starts_with('\xff');
    return !isForMany && !isUnspecified(address) && !isLoopback(address) && !isLinkLocalUnicast(address);
}

template <bool (*Test)(std::string_view)>
Value testAddress(const Call& call) {
    return Value::ofBool(Test(call[0].text()));
}

Value isCanonical(const Call& call) {
    const Value ip = toIp(call.context, call[0]);
    return ip.isError() ? ip : Value::ofBool(spellAddress(ip.text()) == call[0].text());
}

Value containsIp(const Call& call) {
    const Value ip = toIp(call.context, call[1]);
    // Upstream loses the parser's error here, though not in containsCIDR.
    if (ip.isError()) return Value::noOverload();
    return Value::ofBool(sharePrefix(addressOf(call[0]), ip.text(), prefixLengthOf(call[0])));
}

Value containsCidr(const Call& call) {
    const Value inner = toCidr(call.context, call[1]);
    if (inner.isError()) return inner;
    const std::size_t bits = prefixLengthOf(call[0]);
    return Value::ofBool(bits <= prefixLengthOf(inner) && sharePrefix(addressOf(call[0]), addressOf(inner), bits));
}

Value maskedNetwork(const Call& call) {
    return call.context.text(maskedTo(addressOf(call[0]), prefixLengthOf(call[0])) + call[0].text().back(), Kind::Cidr);
}

Value spellNetwork(const Call& call) {
    return call.context.text(fmt::format("{}/{}", spellAddress(addressOf(call[0])), prefixLengthOf(call[0])));
}

constexpr Definition kNetworks[] = {
    {"ip", "string -> ip", [](const Call& call) { return toIp(call.context, call[0]); }, Cost::Scan},
    {"isIP", "string -> bool", [](const Call& call) { return Value::ofBool(!toIp(call.context, call[0]).isError()); },
     Cost::Scan},
    {"ip.isCanonical", "string -> bool", isCanonical, Cost::ScanTwice},
    {"string", "ip -> string", [](const Call& call) { return call.context.text(spellAddress(call[0].text())); }},
    {".family", "ip -> int", [](const Call& call) { return Value::ofInt(call[0].size == 4 ? 4 : 6); }},
    {".isUnspecified", "ip -> bool", testAddress<isUnspecified>},
    {".isLoopback", "ip -> bool", testAddress<isLoopback>},
    {".isLinkLocalMulticast", "ip -> bool", testAddress<isLinkLocalMulticast>},
    {".isLinkLocalUnicast", "ip -> bool", testAddress<isLinkLocalUnicast>},
    {".isGlobalUnicast", "ip -> bool", testAddress<isGlobalUnicast>},
    {"cidr", "string -> cidr", [](const Call& call) { return toCidr(call.context, call[0]); }, Cost::Scan},
    {"isCIDR", "string -> bool",
     [](const Call& call) { return Value::ofBool(!toCidr(call.context, call[0]).isError()); }, Cost::Scan},
    {"string", "cidr -> string", spellNetwork},
    {".containsIP", "cidr ip -> bool", containsIp, Cost::Address},
    {".containsIP", "cidr string -> bool", containsIp, Cost::AddressText},
    {".containsCIDR", "cidr cidr -> bool", containsCidr, Cost::Network},
    {".containsCIDR", "cidr string -> bool", containsCidr, Cost::NetworkText},
    {".ip", "cidr -> ip", [](const Call& call) { return Value::ofText(addressOf(call[0]), Kind::Ip); }},
    {".masked", "cidr -> cidr", maskedNetwork},
    {".prefixLength", "cidr -> int", [](const Call& call) { return Value::ofSize(prefixLengthOf(call[0])); }},
};

} // namespace

std::span<const Definition> networkFunctions() {
    return kNetworks;
}

} // namespace stowage::cel
