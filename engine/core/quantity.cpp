#include "engine/core/quantity.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <optional>
#include <ostream>

#include <fmt/format.h>

namespace stowage {
namespace {

using Wide = __int128_t;

constexpr Wide kNanosPerUnit = 1'000'000'000;
constexpr Wide kMostUnits = std::numeric_limits<std::int64_t>::max();
// Far above anything that 64 bits can hold, and low enough that sums cannot overflow.
constexpr Wide kMostNanos = kMostUnits * kNanosPerUnit * 1'000'000;
constexpr std::array<std::string_view, 7> kBinarySuffixes{"", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"};
constexpr std::array<std::string_view, 10> kDecimalSuffixes{"n", "u", "m", "", "k", "M", "G", "T", "P", "E"};

struct Scale {
    Quantity::Format format;
    int powerOfTen = 0;
    int powerOfTwo = 0;
};

std::optional<Scale> parseSuffix(std::string_view suffix) {
    for (int i = 0; i < static_cast<int>(kDecimalSuffixes.size()); ++i)
        if (suffix == kDecimalSuffixes[i]) return Scale{Quantity::Format::Decimal, 3 * i - 9};
    for (int i = 1; i < static_cast<int>(kBinarySuffixes.size()); ++i)
        if (suffix == kBinarySuffixes[i]) return Scale{Quantity::Format::Binary, 0, 10 * i};
    if (suffix.size() < 2 || (suffix[0] != 'e' && suffix[0] != 'E')) return std::nullopt;
    suffix.remove_prefix(suffix[1] == '+' ? 2 : 1);
    int exponent = 0;
    const auto [end, error] = std::from_chars(suffix.data(), suffix.data() + suffix.size(), exponent);
    if (error != std::errc() || end != suffix.data() + suffix.size()) return std::nullopt;
    return Scale{Quantity::Format::Exponent, std::clamp(exponent, -1000, 1000)};
}

/// digits x 10^powerOfTen x 2^powerOfTwo, rounded up. Works on the digits, so that any number of them is exact.
Wide scaleDigits(std::string digits, int powerOfTen, int powerOfTwo) {
    for (int doubled = 0; doubled < powerOfTwo; doubled += 10) {
        int carry = 0;
        for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit) {
            carry += (*digit - '0') * 1024;
            *digit = static_cast<char>('0' + carry % 10);
            carry /= 10;
        }
        if (carry > 0) digits.insert(0, std::to_string(carry));
    }
    const auto size = static_cast<int>(digits.size());
    const int wholeDigits = size + powerOfTen;
    Wide value = 0;
    for (int i = 0; i < wholeDigits && value < kMostNanos; ++i) value = value * 10 + (i < size ? digits[i] - '0' : 0);
    const bool hasFraction = digits.find_first_not_of('0', std::max(wholeDigits, 0)) != std::string::npos;
    return std::min(value + (hasFraction ? 1 : 0), kMostNanos);
}

std::int64_t divideAwayFromZero(Wide value, Wide divisor) {
    const Wide quotient = (value + (value < 0 ? 1 - divisor : divisor - 1)) / divisor;
    return static_cast<std::int64_t>(std::clamp(quotient, -kMostUnits, kMostUnits));
}

} // namespace

Quantity Quantity::fromNanos(Wide nanos, Format format) {
    Quantity quantity;
    quantity.m_nanos = std::clamp(nanos, -kMostNanos, kMostNanos);
    quantity.m_format = format;
    return quantity;
}

Quantity Quantity::fromUnits(std::int64_t units, Format format) {
    return fromNanos(units * kNanosPerUnit, format);
}

Quantity Quantity::fromMillis(std::int64_t millis) {
    return fromNanos(Wide{millis} * 1'000'000, Format::Decimal);
}

Result<Quantity> Quantity::parse(std::string_view text) {
    const auto refuse = [text] {
        return failure(fmt::format("\"{}\" is not a quantity such as 500m, 2 or 16Gi", text));
    };
    const bool negative = text.starts_with('-');
    std::size_t at = negative || text.starts_with('+') ? 1 : 0;
    std::string digits;
    int decimals = 0;
    for (bool pastPoint = false; at < text.size(); ++at) {
        if (text[at] == '.' && !pastPoint) {
            pastPoint = true;
        } else if (text[at] >= '0' && text[at] <= '9') {
            digits += text[at];
            decimals += pastPoint ? 1 : 0;
        } else {
            break;
        }
    }
    const std::optional<Scale> scale = parseSuffix(text.substr(at));
    if (digits.empty() || !scale) return refuse();

    Wide nanos = scaleDigits(std::move(digits), scale->powerOfTen + 9 - decimals, scale->powerOfTwo);
    if (scale->format == Format::Binary) nanos = std::min(nanos, kMostUnits * kNanosPerUnit);
    return fromNanos(negative ? -nanos : nanos, scale->format);
}

std::int64_t Quantity::units() const {
    return divideAwayFromZero(m_nanos, kNanosPerUnit);
}

std::int64_t Quantity::millis() const {
    return divideAwayFromZero(m_nanos, 1'000'000);
}

double Quantity::approximate() const {
    const Wide whole = m_nanos / kNanosPerUnit;
    return static_cast<double>(whole) + static_cast<double>(m_nanos % kNanosPerUnit) / 1e9;
}

bool Quantity::isWhole() const {
    return m_nanos % kNanosPerUnit == 0;
}

std::string Quantity::toString() const {
    if (m_nanos == 0) return "0";
    if (m_format == Format::Binary && isWhole() && (units() >= 1024 || units() <= -1024)) {
        Wide value = m_nanos / kNanosPerUnit;
        std::size_t suffix = 0;
        for (; value % 1024 == 0 && suffix + 1 < kBinarySuffixes.size(); ++suffix) value /= 1024;
        return fmt::format("{}{}", value, kBinarySuffixes[suffix]);
    }
    Wide value = m_nanos;
    int suffix = 0;
    for (; value % 1000 == 0 && suffix + 1 < static_cast<int>(kDecimalSuffixes.size()); ++suffix) value /= 1000;
    if (m_format == Format::Exponent && suffix != 3) return fmt::format("{}e{}", value, 3 * suffix - 9);
    return fmt::format("{}{}", value, kDecimalSuffixes[suffix]);
}

Quantity& Quantity::operator+=(const Quantity& other) {
    return *this = fromNanos(m_nanos + other.m_nanos, m_nanos == 0 ? other.m_format : m_format);
}

Quantity& Quantity::operator-=(const Quantity& other) {
    return *this = fromNanos(m_nanos - other.m_nanos, m_nanos == 0 ? other.m_format : m_format);
}

std::ostream& operator<<(std::ostream& out, const Quantity& quantity) {
    return out << quantity.toString();
}

} // namespace stowage
