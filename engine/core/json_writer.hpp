#pragma once

#include "engine/core/name.hpp"
#include "engine/core/time.hpp"

#include <optional>

namespace stowage {

/// Writes JSON as it goes. A report has millions of values, and building them into a tree first costs more than the
/// run that they describe.
class JsonWriter {
public:
    enum class Layout : std::uint8_t {
        Report, ///< The entries of the top-level lists each get a line.
        OneLine,
    };

    explicit JsonWriter(std::string& out, Layout layout = Layout::Report) : m_out(out), m_layout(layout) {}

    template <typename Fill>
    void object(Fill fill) {
        open('{');
        fill();
        close('}');
    }
    template <typename Range, typename Write>
    void list(const Range& items, Write write) {
        open('[');
        for (const auto& item : items) write(item);
        close(']');
    }
    JsonWriter& key(std::string_view name);
    template <typename T>
    void field(std::string_view name, const T& content) {
        key(name).value(content);
    }

    void value(std::string_view text);
    void value(const char* text) { value(std::string_view(text)); }
    void value(const std::string& text) { value(std::string_view(text)); }
    void value(Name name) { value(name.view()); }
    void value(bool flag) { raw(flag ? "true" : "false"); }
    void value(int number);
    void value(double number);
    /// In seconds.
    void value(Duration duration);
    void value(std::nullopt_t) { raw("null"); }
    template <typename T>
    void value(const std::optional<T>& content) {
        content ? value(*content) : value(std::nullopt);
    }
    /// Text that is JSON already.
    void raw(std::string_view text);

private:
    bool breaksLines() const;
    void separate();
    void open(char bracket);
    void close(char bracket);

    std::string& m_out;
    Layout m_layout;
    int m_depth = 0;
    bool m_isFirst = true;
    bool m_followsKey = false;
};

} // namespace stowage
