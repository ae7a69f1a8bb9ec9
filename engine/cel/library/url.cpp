#include "engine/cel/library/url.hpp"

#include "engine/cel/library/address.hpp"
#include "engine/cel/runtime/characters.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace stowage::cel {
namespace {

constexpr std::size_t kAbsent = std::string_view::npos;

// What may stand unescaped beside letters and digits.
constexpr std::string_view kSchemeMarks = "+-.";
constexpr std::string_view kUserMarks = "-._~!$&'()*+,;=:%@";
constexpr std::string_view kHostMarks = "-._~!$&'()*+,;=:[]<>\"";
constexpr std::string_view kPathMarks = "-._~$&+,/:;=@";
constexpr std::string_view kWrittenPathMarks = "-._~$&+,/:;=@!'()*[]%";

bool isAllowed(char c, std::string_view marks) {
    return isLetter(c) || isDigit(c) || marks.find(c) != kAbsent;
}

bool areAllowed(std::string_view text, std::string_view marks) {
    return std::ranges::all_of(text, [marks](char c) { return isAllowed(c, marks); });
}

/// Takes off the end of `text`, from the first `mark` on.
std::string_view takeFrom(std::string_view& text, char mark) {
    const std::string_view tail = text.substr(std::min(text.find(mark), text.size()));
    text.remove_suffix(tail.size());
    return tail;
}

std::string badEscape(std::string_view rest) {
    return "invalid URL escape " + quote(rest.substr(0, 3));
}

/// The byte of the `%XX` that `rest` starts with.
std::optional<std::uint8_t> escapedByte(std::string_view rest) {
    return rest.size() < 3 ? std::nullopt : parseWhole<std::uint8_t>(rest.substr(1, 2), 16);
}

/// A host may escape only the percent sign and bytes beyond ASCII.
Result<std::string> decodedHost(std::string_view host) {
    for (std::size_t i = 0; i < host.size(); ++i) {
        if (host[i] == '%') {
            const auto byte = escapedByte(host.substr(i));
            if (!byte || (*byte < 0x80 && *byte != '%')) return failure(badEscape(host.substr(i)));
        } else if (static_cast<unsigned char>(host[i]) < 0x80 && !isAllowed(host[i], kHostMarks)) {
            return failure(fmt::format("invalid character {} in host name", quote(host.substr(i, 1))));
        }
    }
    return percentDecoded(host);
}

Result<std::string> readHost(std::string_view host, std::string_view scheme) {
    const std::size_t opening = host.rfind('[');
    const std::size_t closing = host.rfind(']');
    const bool isLiteral = opening != kAbsent;
    if (isLiteral && opening > 0) return failure("invalid IP-literal");
    if (isLiteral && closing == kAbsent) return failure("missing ']' in host");
    // Other schemes may list several hosts, each with its port.
    const std::size_t colon = isOneOf(scheme, "http https") ? host.find(':') : host.rfind(':');
    const std::string_view port = host.substr(isLiteral ? closing + 1 : std::min(colon, host.size()));
    if (!port.empty() && (port.front() != ':' || !std::ranges::all_of(port.substr(1), isDigit)))
        return failure(fmt::format("invalid port {} after host", quote(port)));
    Result<std::string> decoded = decodedHost(host);
    if (!decoded || !isLiteral) return decoded;
    const Result<std::string> address = readAddress(std::string_view(*decoded).substr(1, decoded->rfind(']') - 1));
    if (!address) return failure("invalid host: " + address.error());
    if (address->size() == 4) return failure("invalid IP-literal");
    return decoded;
}

/// Fills in the host and the user, and returns what is wrong with them.
std::string readAuthority(std::string_view authority, Url& url) {
    const std::string_view user = authority.substr(0, authority.rfind('@') + 1);
    const Result<std::string> host = readHost(authority.substr(user.size()), url.scheme);
    if (!host) return host.error();
    if (!areAllowed(user, kUserMarks)) return "net/url: invalid userinfo";
    const Result<std::string> decoded = percentDecoded(user);
    if (!decoded) return decoded.error();
    url.host = *host;
    url.others = "//" + *decoded;
    return {};
}

/// A path keeps its spelling unless something in it needs escaping; then all of it is spelled afresh.
Result<std::string> escapedPath(std::string_view written) {
    Result<std::string> decoded = percentDecoded(written);
    if (!decoded) return decoded;
    if (areAllowed(written, kWrittenPathMarks)) return std::string(written);
    std::string path;
    for (const char c : *decoded)
        path += isAllowed(c, kPathMarks) ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    return path;
}

/// In a request, `//a` without a scheme is a path. Otherwise it is a host.
Result<Url> splitUrl(std::string_view rest, bool isRequest) {
    if (std::ranges::any_of(rest, [](unsigned char c) { return c < ' ' || c == 0x7f; }))
        return failure("net/url: invalid control character in URL");
    if (rest.empty()) return failure("empty url");
    if (rest == "*") return Url{.path = "*"};
    if (rest.starts_with(':')) return failure("missing protocol scheme");
    Url url;
    const std::size_t colon = rest.find(':');
    if (colon != kAbsent && isLetter(rest.front()) && areAllowed(rest.substr(0, colon), kSchemeMarks)) {
        url.scheme = lowered(rest.substr(0, colon));
        rest.remove_prefix(colon + 1);
    }
    url.query = takeFrom(rest, '?');
    if (!rest.starts_with('/')) {
        if (url.scheme.empty()) return failure("invalid URI for request");
        url.others = rest;
        return url;
    }
    if (rest.starts_with("//") && (!url.scheme.empty() || (!isRequest && !rest.starts_with("///")))) {
        std::string_view authority = rest.substr(2);
        rest = takeFrom(authority, '/');
        if (const std::string problem = readAuthority(authority, url); !problem.empty()) return failure(problem);
    }
    const Result<std::string> path = escapedPath(rest);
    if (!path) return failure(path.error());
    url.path = *path;
    return url;
}

std::string parseFailure(std::string_view text, std::string_view why) {
    return fmt::format("parse {}: {}", quote(text), why);
}

} // namespace

Result<std::string> percentDecoded(std::string_view text) {
    std::string decoded;
    while (!text.empty()) {
        const bool isEscape = text.starts_with('%');
        const auto byte = isEscape ? escapedByte(text) : static_cast<std::uint8_t>(text.front());
        if (!byte) return failure(badEscape(text));
        decoded += static_cast<char>(*byte);
        text.remove_prefix(isEscape ? 3 : 1);
    }
    return decoded;
}

std::string requestUrlProblem(std::string_view text) {
    const Result<Url> url = splitUrl(text, true);
    return url ? "" : parseFailure(text, url.error());
}

Result<Url> readUrl(std::string_view text) {
    if (const std::string problem = requestUrlProblem(text); !problem.empty()) return failure(problem);
    std::string_view front = text;
    const std::string_view fragment = takeFrom(front, '#');
    Result<Url> url = splitUrl(front, false);
    if (!url) return failure(parseFailure(front, url.error()));
    if (const auto decoded = percentDecoded(fragment); !decoded) return failure(parseFailure(text, decoded.error()));
    if (fragment != "#") url->others += fragment;
    return url;
}

} // namespace stowage::cel
