#include "views/theme/text.hpp"

#include "engine/core/text.hpp"

#include <QStringList>

#include <algorithm>

namespace stowage::views {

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

QString spokenQuota(double amount, Name resource) {
    const bool isBytes =
        isOneOf(resource.view(), "memory ephemeral-storage") || resource.view().starts_with("hugepages-");
    const char* suffix = "";
    for (const char* larger : {"Ki", "Mi", "Gi", "Ti"}) {
        if (!isBytes || amount < 1024) break;
        amount /= 1024;
        suffix = larger;
    }
    return qstr(spokenNumber(amount)).remove(',') + suffix;
}

} // namespace stowage::views
