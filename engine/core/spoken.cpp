#include "engine/core/spoken.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace stowage {
namespace {

constexpr std::int64_t kMinute = 60;
constexpr std::int64_t kHour = 60 * kMinute;
constexpr std::int64_t kDay = 24 * kHour;

std::string withThousands(double amount, int decimals) {
    // A half goes up, where printing alone would take it to the even digit.
    const double scale = std::pow(10, decimals), rounded = std::round(amount * scale) / scale;
    std::string text = fmt::format("{:.{}f}", std::abs(rounded), decimals);
    for (std::size_t at = std::min(text.find('.'), text.size()); at > 3;) text.insert(at -= 3, ",");
    return rounded < 0 ? "-" + text : text;
}

} // namespace

std::string spoken(Duration duration) {
    const std::int64_t seconds = duration.count() / 1000;
    if (seconds < kMinute) return fmt::format("{} s", seconds);
    if (seconds < kHour) return fmt::format("{} min", seconds / kMinute);
    if (seconds < kDay) return fmt::format("{} h {:02} min", seconds / kHour, seconds % kHour / kMinute);
    return fmt::format("{} d {} h", seconds / kDay, seconds % kDay / kHour);
}

std::string spokenRound(Duration duration) {
    constexpr std::array<std::pair<std::int64_t, std::string_view>, 4> kUnits{
        {{kDay, "d"}, {kHour, "h"}, {kMinute, "min"}, {1, "s"}}};
    const std::int64_t seconds = duration.count() / 1000;
    std::size_t unit = 0;
    while (unit + 1 < kUnits.size() && seconds < kUnits[unit].first) ++unit;
    const std::string text = fmt::format("{} {}", seconds / kUnits[unit].first, kUnits[unit].second);
    const std::int64_t rest = unit + 1 < kUnits.size() ? seconds % kUnits[unit].first / kUnits[unit + 1].first : 0;
    return rest == 0 ? text : fmt::format("{} {} {}", text, rest, kUnits[unit + 1].second);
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
    std::string text = withThousands(number, decimals);
    if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return text;
}

std::string spokenGpus(double gpus) {
    return spokenNumber(gpus) + (gpus > 0 && gpus <= 1 ? " GPU" : " GPUs");
}

std::string spokenMoney(double amount) {
    const bool whole = amount >= 100 || std::abs(amount - std::round(amount)) < 0.005;
    return "$" + withThousands(amount, whole ? 0 : 2);
}

std::string spokenRate(double perHour) {
    return spokenMoney(perHour) + " / h";
}

} // namespace stowage
