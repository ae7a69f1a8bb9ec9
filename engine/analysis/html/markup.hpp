#pragma once

#include "engine/core/name.hpp"
#include "engine/core/spoken.hpp"
#include "engine/core/time.hpp"

#include <string>
#include <vector>

#include <fmt/format.h>

namespace stowage::analysis::html {

/// HTML or SVG. Text gets into one only through `markup`, which escapes it.
struct Markup {
    std::string source;

    Markup& operator+=(const Markup& more) {
        source += more.source;
        return *this;
    }
    bool empty() const { return source.empty(); }
};

/// Safe between tags, and in an attribute in double quotes.
std::string escaped(std::string_view text);
inline std::string escaped(Name name) {
    return escaped(name.view());
}
inline const std::string& escaped(const Markup& part) {
    return part.source;
}
template <typename Number>
requires std::is_arithmetic_v<Number> Number escaped(Number number) {
    return number;
}

template <std::size_t Size, typename... Arguments>
Markup markup(const char (&pattern)[Size], const Arguments&... arguments) {
    return {fmt::format(fmt::runtime(pattern), escaped(arguments)...)};
}

/// Its first rows, and how many more there are. A heading that starts with `>` is of a column of numbers.
class Table {
public:
    Table(std::vector<std::string_view> headings, std::size_t mostRows)
        : m_headings(std::move(headings)), m_mostRows(mostRows) {}

    template <typename... Cells>
    void add(const Cells&... cells) {
        if (++m_rows <= m_mostRows) addRow({markup("{}", cells)...});
    }
    /// Nothing if it has no rows.
    Markup finish() const;

private:
    void addRow(const std::vector<Markup>& cells);

    std::vector<std::string_view> m_headings;
    std::size_t m_mostRows;
    std::size_t m_rows = 0;
    Markup m_body;
};

/// Style sheets or scripts of resources/html/, each starting on a new line.
Markup builtinSource(std::initializer_list<std::string_view> names);

/// `share` of a track, in the colour of that class.
Markup bar(double share, std::string_view colour);

/// At most so many characters, the last of them an ellipsis.
std::string shortened(std::string_view text, std::size_t most);

} // namespace stowage::analysis::html
