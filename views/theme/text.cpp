#include "views/theme/text.hpp"

#include "engine/core/text.hpp"

#include <QLocale>
#include <QStringList>

#include <cmath>

namespace stowage::views {
namespace {

constexpr std::int64_t kMinute = 60;
constexpr std::int64_t kHour = 60 * kMinute;
constexpr std::int64_t kDay = 24 * kHour;

} // namespace

std::string spoken(Duration duration) {
    const std::int64_t seconds = duration.count() / 1000;
    if (seconds < kMinute) return fmt::format("{} s", seconds);
    if (seconds < kHour) return fmt::format("{} min", seconds / kMinute);
    if (seconds < kDay) return fmt::format("{} h {:02} min", seconds / kHour, seconds % kHour / kMinute);
    return fmt::format("{} d {} h", seconds / kDay, seconds % kDay / kHour);
}

std::string spokenRound(Duration duration) {
    return qstr(spoken(duration)).remove(" 00 min").remove(" 0 h").toStdString();
}

std::string clockTime(Time time) {
    const std::int64_t seconds = time.count() / 1000;
    const std::string clock =
        fmt::format("{}:{:02}:{:02}", seconds % kDay / kHour, seconds % kHour / kMinute, seconds % kMinute);
    return seconds < kDay ? clock : fmt::format("{} d {}", seconds / kDay, clock);
}

std::string spokenBytes(std::int64_t bytes) {
    const double mebibytes = static_cast<double>(bytes) / (1 << 20);
    if (mebibytes < 1024) return fmt::format("{:.0f} MiB", mebibytes);
    // Rounded down, so that what is said to be free can be asked for.
    return spokenNumber(std::floor(mebibytes / 1024 * 10) / 10) + " GiB";
}

std::string spokenNumber(double number) {
    const int decimals = number >= 100 ? 0 : number >= 10 ? 1 : 2;
    std::string text = QLocale(QLocale::English).toString(number, 'f', decimals).toStdString();
    if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return text;
}

std::string spokenCount(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", spokenNumber(static_cast<double>(count)), noun, count == 1 ? "" : "s");
}

std::string spokenGpus(double gpus) {
    return spokenNumber(gpus) + (gpus > 0 && gpus <= 1 ? " GPU" : " GPUs");
}

std::string spokenMoney(double amount) {
    const bool whole = amount >= 100 || std::abs(amount - std::round(amount)) < 0.005;
    return "$" + QLocale(QLocale::English).toString(amount, 'f', whole ? 0 : 2).toStdString();
}

std::string spokenRate(double perHour) {
    return spokenMoney(perHour) + " / h";
}

QString dotted(std::initializer_list<std::string_view> parts) {
    QStringList present;
    for (const std::string_view part : parts)
        if (!part.empty()) present += qstr(part);
    return present.join(" · ");
}

QString listed(const Notices& notices) {
    constexpr std::size_t kMost = 12;
    QStringList lines;
    for (std::size_t i = 0; i < std::min(notices.size(), kMost); ++i) lines += qstr(toString(notices[i]));
    if (notices.size() > kMost) lines += qformat("and {} more", notices.size() - kMost);
    return lines.join('\n');
}

bool mentions(std::string_view text, std::string_view part) {
    const auto same = [](char a, char b) { return lower(a) == lower(b); };
    return part.empty() || std::search(text.begin(), text.end(), part.begin(), part.end(), same) != text.end();
}

QString plainTip(const QString& text) {
    if (text.isEmpty()) return {};
    constexpr int kLongLine = 70;
    const QStringList lines = text.split('\n');
    const bool wraps = std::ranges::any_of(lines, [](const QString& line) { return line.size() > kLongLine; });
    return QString(wraps ? "<p style='white-space:pre-wrap'>" : "<p style='white-space:pre'>") + text.toHtmlEscaped() +
           "</p>";
}

QString plainCaption(QString text) {
    return text.replace('&', "&&");
}

QString counted(const char* name, std::size_t count) {
    return count == 0 ? name : qformat("{} ({})", name, spokenNumber(static_cast<double>(count)));
}

} // namespace stowage::views
