#pragma once

#include "engine/core/result.hpp"

#include <compare>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>

namespace stowage {

/// A Kubernetes resource quantity (`500m`, `80Gi`, `1e3`), exact to a billionth as upstream's is.
class Quantity {
public:
    enum class Format : std::uint8_t { Decimal, Binary, Exponent };

    Quantity() = default;
    static Quantity fromUnits(std::int64_t units, Format format = Format::Decimal);
    static Quantity fromMillis(std::int64_t millis);
    static Quantity fromNanos(__int128_t nanos, Format format);
    static Result<Quantity> parse(std::string_view text);

    /// Both round away from zero, and stop at the limits of 64 bits.
    std::int64_t units() const;
    std::int64_t millis() const;
    __int128_t nanos() const { return m_nanos; }
    double approximate() const;
    bool isWhole() const;
    int sign() const { return (m_nanos > 0) - (m_nanos < 0); }
    Format format() const { return m_format; }
    /// The canonical spelling, as the API server would store it.
    std::string toString() const;

    Quantity& operator+=(const Quantity& other);
    Quantity& operator-=(const Quantity& other);
    friend Quantity operator+(Quantity left, const Quantity& right) { return left += right; }
    friend Quantity operator-(Quantity left, const Quantity& right) { return left -= right; }
    bool operator==(const Quantity& other) const { return m_nanos == other.m_nanos; }
    std::strong_ordering operator<=>(const Quantity& other) const { return m_nanos <=> other.m_nanos; }

private:
    __int128_t m_nanos = 0;
    Format m_format = Format::Decimal;
};

std::ostream& operator<<(std::ostream& out, const Quantity& quantity);

} // namespace stowage
