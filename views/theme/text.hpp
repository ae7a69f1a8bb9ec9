#pragma once

#include "engine/core/name.hpp"
#include "engine/core/notice.hpp"
#include "engine/core/spoken.hpp"

#include <QString>

namespace stowage::views {

inline QString qstr(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}
inline QString qstr(Name name) {
    return qstr(name.view());
}

/// Unlike QString::arg, it never reads a user's `%1` as a placeholder.
template <typename... Args>
QString qformat(fmt::format_string<Args...> format, Args&&... args) {
    return qstr(fmt::format(format, std::forward<Args>(args)...));
}

/// The parts that are not empty, with a dot between them.
QString dotted(std::initializer_list<std::string_view> parts);
/// One to a line, and only the first few of very many.
QString listed(const Notices& notices);

/// Whether `part` is in `text`, whatever the case of its ASCII letters.
bool mentions(std::string_view text, std::string_view part);

/// Qt reads a tooltip as HTML and a menu's or a button's `&` as a shortcut. These keep a user's text as text.
QString plainTip(const QString& text);
QString plainCaption(QString text);

/// As a manifest would have it: `12`, `0.5`, `64Gi`.
QString spokenQuota(double amount, Name resource);

/// A tab's title: `Events (3)`, or with none just its name.
QString counted(const char* name, std::size_t count);

} // namespace stowage::views
