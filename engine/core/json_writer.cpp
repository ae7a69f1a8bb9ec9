#include "engine/core/json_writer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <nlohmann/json.hpp>

namespace stowage {

bool JsonWriter::breaksLines() const {
    constexpr int kDeepestOwnLine = 2;
    return m_layout == Layout::Report && m_depth > 0 && m_depth <= kDeepestOwnLine;
}

void JsonWriter::separate() {
    if (std::exchange(m_followsKey, false)) return;
    if (!std::exchange(m_isFirst, false)) m_out += ',';
    if (breaksLines()) m_out.append("\n").append(2 * static_cast<std::size_t>(m_depth), ' ');
}

void JsonWriter::raw(std::string_view text) {
    separate();
    m_out += text;
}

void JsonWriter::open(char bracket) {
    raw({&bracket, 1});
    ++m_depth;
    m_isFirst = true;
}

void JsonWriter::close(char bracket) {
    const bool getsOwnLine = breaksLines() && !m_isFirst;
    --m_depth;
    if (getsOwnLine) m_out.append("\n").append(2 * static_cast<std::size_t>(m_depth), ' ');
    m_out += bracket;
    m_isFirst = false;
}

JsonWriter& JsonWriter::key(std::string_view name) {
    value(name);
    m_out += ':';
    m_followsKey = true;
    return *this;
}

void JsonWriter::value(std::string_view text) {
    const auto isPlain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    if (!std::ranges::all_of(text, isPlain))
        return raw(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    separate();
    m_out += '"';
    m_out += text;
    m_out += '"';
}

void JsonWriter::value(int number) {
    raw(fmt::format_int(number).c_str());
}

void JsonWriter::value(double number) {
    // A millionth is the finest that anything here is measured to.
    raw(std::isfinite(number) ? fmt::format("{}", std::round(number * 1e6) / 1e6) : "null");
}

void JsonWriter::value(Duration duration) {
    if (duration.count() % 1000 == 0)
        raw(fmt::format_int(duration.count() / 1000).c_str());
    else
        value(toSeconds(duration));
}

} // namespace stowage
