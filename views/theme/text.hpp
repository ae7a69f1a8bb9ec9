#pragma once

#include "engine/core/name.hpp"
#include "engine/core/notice.hpp"
#include "engine/core/time.hpp"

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

/// The two largest units: `45 s`, `12 min`, `3 h 05 min`, `2 d 4 h`.
std::string spoken(Duration duration);
/// The same without a part that is zero: `4 h`, `2 d`.
std::string spokenRound(Duration duration);
/// To the second: `3:05:00`, `2 d 4:00:00`.
std::string clockTime(Time time);
/// `80 GiB`, `9.8 GiB`, `512 MiB`.
std::string spokenBytes(std::int64_t bytes);
/// `16,384`, `2.5`, `0.13`.
std::string spokenNumber(double number);
/// `1 pod`, `2,048 servers`.
std::string spokenCount(std::size_t count, std::string_view noun);
/// `8 GPUs`, `1 GPU`, `0.25 GPU`.
std::string spokenGpus(double gpus);
/// `$1,204`, `$55.04`.
std::string spokenMoney(double amount);
/// `$55.04 / h`.
std::string spokenRate(double perHour);
/// The parts that are not empty, with a dot between them.
QString dotted(std::initializer_list<std::string_view> parts);
/// One to a line, and only the first few of very many.
QString listed(const Notices& notices);

/// Whether `part` is in `text`, whatever the case of its ASCII letters.
bool mentions(std::string_view text, std::string_view part);

/// Qt reads a tooltip as HTML and a menu's or a button's `&` as a shortcut. These keep a user's text as text.
QString plainTip(const QString& text);
QString plainCaption(QString text);

/// A tab's title: `Events (3)`, or with none just its name.
QString counted(const char* name, std::size_t count);

} // namespace stowage::views
