#include "engine/analysis/html/markup.hpp"

#include "engine/core/text.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace stowage::analysis::html {
namespace {

std::string withThousands(double amount, int decimals) {
    std::string text = fmt::format("{:.{}f}", std::abs(amount), decimals);
    for (std::size_t at = std::min(text.find('.'), text.size()); at > 3;) text.insert(at -= 3, ",");
    return amount < 0 && text.find_first_not_of("0.") != std::string::npos ? "-" + text : text;
}

} // namespace

std::string escaped(std::string_view text) {
    // No one name or message may make the page large.
    constexpr std::size_t kLongest = 1000;
    std::string safe;
    for (const char c : printable(shortened(text, kLongest))) {
        switch (c) {
        case '<': safe += "&lt;"; break;
        case '>': safe += "&gt;"; break;
        case '&': safe += "&amp;"; break;
        case '"': safe += "&quot;"; break;
        default: safe += c;
        }
    }
    return safe;
}

void Table::addRow(const std::vector<Markup>& cells) {
    m_body += markup("<tr>");
    for (std::size_t i = 0; i < cells.size(); ++i)
        m_body += m_headings[i].starts_with('>') ? markup("<td class=\"n\">{}</td>", cells[i])
                                                 : markup("<td>{}</td>", cells[i]);
    m_body += markup("</tr>\n");
}

Markup Table::finish() const {
    if (m_rows == 0) return {};
    Markup head;
    for (const std::string_view heading : m_headings)
        head += heading.starts_with('>') ? markup("<th class=\"n\">{}</th>", heading.substr(1))
                                         : markup("<th>{}</th>", heading);
    const Markup more = m_rows > m_mostRows ? markup("<p class=\"more\">and {} more</p>",
                                                     number(static_cast<double>(m_rows - m_mostRows)))
                                            : Markup();
    return markup("<div class=\"card sheet\"><table><thead><tr>{}</tr></thead><tbody>\n{}</tbody></table>{}</div>\n",
                  head, m_body, more);
}

Markup bar(double share, std::string_view colour) {
    return markup(R"(<span class="bar"><i class="{}" style="width:{:.1f}%"></i></span>)", colour,
                  share > 0 ? 100 * std::min(share, 1.0) : 0.0);
}

std::string number(double amount) {
    const int decimals = amount >= 100 ? 0 : amount >= 10 ? 1 : 2;
    std::string text = withThousands(amount, decimals);
    if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return text;
}

std::string counted(double count, std::string_view noun) {
    return fmt::format("{} {}{}", number(count), noun, count == 1 ? "" : "s");
}

std::string money(double amount) {
    return "$" + withThousands(amount, amount >= 100 || amount == std::round(amount) ? 0 : 2);
}

std::string spoken(Duration duration) {
    constexpr std::array<std::pair<std::int64_t, std::string_view>, 4> kUnits{
        {{86'400, "d"}, {3600, "h"}, {60, "min"}, {1, "s"}}};
    const std::int64_t seconds = duration.count() / 1000;
    std::size_t unit = 0;
    while (unit + 1 < kUnits.size() && seconds < kUnits[unit].first) ++unit;
    const std::string text = fmt::format("{} {}", seconds / kUnits[unit].first, kUnits[unit].second);
    const std::int64_t rest = unit + 1 < kUnits.size() ? seconds % kUnits[unit].first / kUnits[unit + 1].first : 0;
    return rest == 0 ? text : fmt::format("{} {} {}", text, rest, kUnits[unit + 1].second);
}

std::string shortened(std::string_view text, std::size_t most) {
    std::size_t characters = 0, cut = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if ((text[at] & 0xC0) == 0x80) continue;
        if (++characters == most) cut = at;
        if (characters > most) return std::string(text.substr(0, cut)) + "…";
    }
    return std::string(text);
}

} // namespace stowage::analysis::html
