#include "engine/analysis/html/markup.hpp"

#include "engine/core/text.hpp"
#include "engine/core/utf8.hpp"
#include "engine/manifest/document/builtin_files.hpp"

#include <algorithm>

namespace stowage::analysis::html {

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
                                                     spokenNumber(static_cast<double>(m_rows - m_mostRows)))
                                            : Markup();
    return markup("<div class=\"card sheet\"><table><thead><tr>{}</tr></thead><tbody>\n{}</tbody></table>{}</div>\n",
                  head, m_body, more);
}

Markup builtinSource(std::initializer_list<std::string_view> names) {
    Markup all;
    for (const std::string_view name : names)
        (all.source += '\n') += manifest::builtinFilesUnder(fmt::format("resources/html/{}", name)).at(0).text;
    return all;
}

Markup bar(double share, std::string_view colour) {
    return markup(R"(<span class="bar"><i class="{}" style="width:{:.1f}%"></i></span>)", colour,
                  share > 0 ? 100 * std::min(share, 1.0) : 0.0);
}

std::string shortened(std::string_view text, std::size_t most) {
    if (text.size() <= most || characterOffset(text, most) == text.size()) return std::string(text);
    return std::string(text.substr(0, characterOffset(text, std::max<std::size_t>(most, 1) - 1))) + "…";
}

} // namespace stowage::analysis::html
