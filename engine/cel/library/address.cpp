#include "engine/cel/library/address.hpp"

#include "engine/cel/runtime/characters.hpp"

#include <algorithm>
#include <array>

#include <arpa/inet.h>
#include <fmt/format.h>

namespace stowage::cel {
namespace {

std::string faultAt(std::string_view fault, std::string_view rest) {
    return rest.empty() ? std::string(fault) : fmt::format("{} (at {})", fault, quote(rest));
}

/// The first thing wrong with dotted decimal; empty if nothing is.
std::string dottedFault(std::string_view rest) {
    for (int field = 1;; ++field) {
        const std::string_view digits = rest.substr(0, rest.find_first_not_of("0123456789"));
        if (digits.size() > 1 && digits.starts_with('0')) return "IPv4 field has octet with leading zero";
        if (!digits.empty() && !parseWhole<std::uint8_t>(digits)) return "IPv4 field has value >255";
        rest.remove_prefix(digits.size());
        if (rest.empty()) return field < 4 ? "IPv4 address too short" : "";
        if (!rest.starts_with('.')) return faultAt("unexpected character", rest);
        if (digits.empty() || rest == ".") return faultAt("IPv4 field must have at least one digit", rest);
        if (field == 4) return "IPv4 address too long";
        rest.remove_prefix(1);
    }
}

/// What is wrong with an IPv6 address that is known to be bad.
std::string groupedFault(std::string_view rest) {
    constexpr std::string_view kNoRoom = "the :: must expand to at least one field of zeros";
    bool hasGap = rest.starts_with("::");
    rest.remove_prefix(hasGap ? 2 : 0);
    for (int group = 0; group < 8; ++group) {
        const std::size_t digits = std::min(rest.find_first_not_of("0123456789abcdefABCDEF"), rest.size());
        if (digits > 4) return faultAt("each group must have 4 or less digits", rest);
        if (digits == 0) return faultAt("each colon-separated field must have at least one digit", rest);
        if (rest.substr(digits).starts_with('.')) {
            if (!hasGap && group != 6)
                return faultAt("embedded IPv4 address must replace the final 2 fields of the address", rest);
            if (group > 6)
                return faultAt("too many hex fields to fit an embedded IPv4 at the end of the address", rest);
            const std::string fault = dottedFault(rest);
            return fault.empty() ? std::string(kNoRoom) : fault;
        }
        rest.remove_prefix(digits);
        if (rest.empty()) break;
        if (!rest.starts_with(':')) return faultAt("unexpected character, want colon", rest);
        if (rest == ":") return faultAt("colon must be followed by more characters", rest);
        const bool isGap = rest.starts_with("::");
        if (isGap && hasGap) return faultAt("multiple :: in address", rest.substr(1));
        hasGap = hasGap || isGap;
        rest.remove_prefix(isGap ? 2 : 1);
    }
    if (!rest.empty()) return faultAt("trailing garbage after address", rest);
    return std::string(hasGap ? kNoRoom : "address string too short");
}

} // namespace

Result<std::string> readAddress(std::string_view text) {
    const auto refusal = [text](std::string_view fault) {
        return failure(fmt::format("ParseAddr({}): {}", quote(text), fault));
    };
    const std::size_t mark = text.find_first_of(".:%");
    if (mark == std::string_view::npos) return refusal("unable to parse IP");
    if (text[mark] == '%') return refusal("missing IPv6 address");
    const bool isV6 = text[mark] == ':';
    const std::string address(text.substr(0, isV6 ? text.find('%') : text.size()));
    if (address.size() + 1 == text.size()) return refusal("zone must be a non-empty string");
    std::string bytes(isV6 ? 16 : 4, '\0');
    if (address.find('\0') == std::string::npos &&
        inet_pton(isV6 ? AF_INET6 : AF_INET, address.c_str(), bytes.data()) == 1)
        return bytes;
    return refusal(isV6 ? groupedFault(address) : dottedFault(address));
}

std::string spellAddress(std::string_view bytes) {
    std::array<char, INET6_ADDRSTRLEN> buffer{};
    const std::string text =
        inet_ntop(bytes.size() == 4 ? AF_INET : AF_INET6, bytes.data(), buffer.data(), buffer.size());
    if (bytes.size() == 4 || text.find('.') == std::string::npos) return text;
    // The C library ends some addresses in dotted decimal, and Go does not.
    const auto group = [bytes](std::size_t at) {
        return static_cast<unsigned char>(bytes[at]) * 256 + static_cast<unsigned char>(bytes[at + 1]);
    };
    return fmt::format("{}:{:x}:{:x}", text.substr(0, text.rfind(':')), group(12), group(14));
}

} // namespace stowage::cel
