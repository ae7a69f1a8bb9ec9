#include "engine/manifest/document/pieces.hpp"

#include "engine/manifest/syntax/normal_text.hpp"

#include <algorithm>
#include <cstring>

namespace stowage::manifest {
namespace {

using Form = Excerpt::Form;
constexpr auto kNowhere = std::string_view::npos;

std::string_view takeRow(std::string_view& text) {
    const std::string_view row = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(row.size() + 1, text.size()));
    return row;
}

int countLines(std::string_view text) {
    int lines = 0;
    for (std::size_t at = text.find('\n'); at != kNowhere; at = text.find('\n', at + 1)) ++lines;
    return lines;
}

bool isRemark(std::string_view row) {
    const std::size_t first = row.find_first_not_of(" \t");
    return first == kNowhere || row[first] == '#';
}

/// Where the next document after `from` starts.
std::size_t nextSeparator(std::string_view text, std::size_t from) {
    for (std::size_t at = text.find("\n---", from); at != kNowhere; at = text.find("\n---", at + 1))
        if (at + 4 == text.size() || text[at + 4] == '\n' || text[at + 4] == ' ' || text[at + 4] == '\t') return at + 1;
    return text.size();
}

bool holdsOnlyRemarks(std::string_view text) {
    while (!text.empty()) {
        std::string_view row = takeRow(text);
        if (row.starts_with("---")) row.remove_prefix(3);
        if (!isRemark(row) && !row.starts_with('%')) return false;
    }
    return true;
}

std::vector<Piece> yamlItems(const Piece& document) {
    std::string_view rest = document.text;
    int line = document.line;
    for (bool found = false; !found && !rest.empty(); ++line) {
        const std::string_view row = takeRow(rest);
        found = row.starts_with("items:") && isRemark(row.substr(6));
    }
    std::vector<Piece> items;
    for (std::size_t dash = kNowhere; !rest.empty(); ++line) {
        const std::string_view row = takeRow(rest);
        if (!isRemark(row)) {
            const std::size_t indent = row.find_first_not_of(' ');
            if (items.empty()) dash = indent;
            if (indent == dash && row[dash] == '-' && (row.size() == dash + 1 || row[dash + 1] == ' '))
                items.push_back({row, line, Form::YamlItem});
            else if (indent <= dash)
                break;
        }
        if (!items.empty()) items.back().text = {items.back().text.data(), rest.data()};
    }
    return items;
}

class JsonCutter {
public:
    explicit JsonCutter(std::string_view text) : m_at(text.data()), m_end(text.data() + text.size()) {}

    /// Empty if there is more than JSON in it.
    std::optional<std::vector<Section>> sections() {
        std::vector<Section> found;
        while (skipSpace() < m_end) {
            if (*m_at != '{' && *m_at != '[') return std::nullopt;
            Section& section = found.emplace_back();
            section.whole = measure([&] { *m_at == '[' ? cutArray(section.items) : cutObject(section.items); });
        }
        return found;
    }

private:
    template <typename Skip>
    Piece measure(Skip skip) {
        const char* start = m_at;
        const int line = m_line;
        skip();
        return {{start, m_at}, line, Form::Json};
    }

    const char* skipSpace() {
        for (; *m_at == ' ' || *m_at == '\n' || *m_at == '\t'; ++m_at) m_line += *m_at == '\n';
        return m_at;
    }

    /// From its opening quote to just past its closing one.
    const char* pastString(const char* at) const {
        while ((at = static_cast<const char*>(std::memchr(at + 1, '"', static_cast<std::size_t>(m_end - at - 1))))) {
            const char* backslashes = at;
            while (backslashes[-1] == '\\') --backslashes;
            if ((at - backslashes) % 2 == 0) return at + 1;
        }
        return m_end;
    }

    /// Past the bracket that brings `depth` to nothing.
    void skipNested(int depth) {
        const char* at = m_at;
        int line = m_line;
        while (at < m_end) {
            const char c = *at++;
            if (c == '"') {
                at = pastString(at - 1);
            } else if (c == '\n') {
                ++line;
            } else if (c == '{' || c == '[') {
                ++depth;
            } else if ((c == '}' || c == ']') && --depth == 0) {
                break;
            }
        }
        m_at = at;
        m_line = line;
    }

    /// Anything but objects with commas between them is left to the shell, and so to the parser.
    void cutArray(std::vector<Piece>& items) {
        do {
            ++m_at;
            if (*skipSpace() != '{') break;
            items.push_back(measure([this] { skipNested(0); }));
        } while (*skipSpace() == ',');
        skipNested(1);
    }

    void cutObject(std::vector<Piece>& items) {
        for (++m_at; skipSpace() < m_end;) {
            if (*m_at == '"') {
                const Piece text = measure([this] { m_at = pastString(m_at); });
                if (text.text != "\"items\"" || !items.empty() || *skipSpace() != ':') continue;
                ++m_at;
                if (*skipSpace() == '[') cutArray(items);
            } else if (*m_at == '{' || *m_at == '[') {
                skipNested(0);
            } else if (*m_at++ == '}') {
                return;
            }
        }
    }

    const char* m_at;
    const char* m_end;
    int m_line = 1;
};

std::string_view spanOf(const std::vector<Piece>& items) {
    return {items.front().text.data(), items.back().text.data() + items.back().text.size()};
}

} // namespace

std::string Section::shell() const {
    const std::string_view inner = spanOf(items);
    return std::string(whole.text.data(), inner.data())
        .append(inner.data() + inner.size(), whole.text.data() + whole.text.size());
}

int Section::lineInFile(int line) const {
    return line < items.front().line ? line : line + countLines(spanOf(items));
}

std::vector<Piece> yamlDocuments(std::string_view text, int firstLine) {
    std::vector<Piece> documents;
    while (!text.empty()) {
        std::size_t start = 0, end = nextSeparator(text, 0);
        while (end < text.size() && holdsOnlyRemarks(text.substr(start, end - start))) {
            start = end;
            end = nextSeparator(text, end);
        }
        if (end < text.size() && holdsOnlyRemarks(text.substr(end))) end = text.size();
        documents.push_back({text.substr(0, end), firstLine});
        text.remove_prefix(end);
        if (!text.empty()) firstLine += countLines(documents.back().text);
    }
    return documents;
}

std::vector<Section> cutIntoSections(std::string_view text) {
    if (startsLikeJson(text))
        if (auto sections = JsonCutter(text).sections()) return std::move(*sections);
    std::vector<Section> sections;
    for (const Piece& document : yamlDocuments(text, 1)) sections.push_back({document, yamlItems(document)});
    return sections;
}

std::optional<std::string> unindented(std::string_view yamlItem) {
    const std::size_t indent = yamlItem.find_first_not_of(' ', yamlItem.find('-') + 1);
    if (indent == kNowhere || !std::isalpha(static_cast<unsigned char>(yamlItem[indent]))) return std::nullopt;
    std::string text(takeRow(yamlItem).substr(indent));
    for (text += '\n'; !yamlItem.empty(); text += '\n') {
        const std::string_view row = takeRow(yamlItem);
        const std::size_t own = std::min(row.find_first_not_of(' '), row.size());
        if (own < indent && !isRemark(row)) return std::nullopt;
        text += row.substr(std::min(own, indent));
    }
    return text;
}

} // namespace stowage::manifest
