#include "engine/cel/runtime/characters.hpp"

namespace stowage::cel {

std::optional<double> parseDouble(std::string_view text) {
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (end != text.data() + text.size()) return std::nullopt;
    if (error == std::errc()) return value;
    const bool isTiny = error == std::errc::result_out_of_range && text.find('-', 1) != std::string_view::npos;
    return isTiny ? std::optional(text.starts_with('-') ? -0.0 : 0.0) : std::nullopt;
}

std::string quote(std::string_view text) {
    std::string quoted = "\"";
    for (const char c : text) {
        const std::size_t escape = kEscaped.find(c);
        if (escape != std::string_view::npos) quoted += '\\';
        quoted += escape == std::string_view::npos ? c : kEscapeLetters[escape];
    }
    return quoted + '"';
}

} // namespace stowage::cel
