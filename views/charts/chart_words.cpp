#include "views/charts/chart_words.hpp"

#include "views/theme/text.hpp"

#include <cmath>

namespace stowage::views {
namespace {

constexpr std::array<std::pair<std::int64_t, const char*>, 4> kUnits{
    {{1, "s"}, {60, "min"}, {3600, "h"}, {86400, "d"}}};

/// The shortest round stretch that is at least that many seconds.
std::int64_t roundStretch(double seconds) {
    for (const std::int64_t stretch : {1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800})
        if (seconds <= static_cast<double>(stretch)) return stretch;
    for (const std::int64_t hours : {1, 2, 3, 6, 12, 24, 48, 120, 240, 360, 720})
        if (seconds <= static_cast<double>(hours * 3600)) return hours * 3600;
    return static_cast<std::int64_t>(std::ceil(seconds / 86400 / 100)) * 100 * 86400;
}

/// In the unit of `step` while that stays short; in a zoom far into the run, by the clock.
QString spokenTick(std::int64_t seconds, std::int64_t step, std::int64_t last) {
    std::size_t unit = kUnits.size() - 1;
    while (step % kUnits[unit].first != 0) --unit;
    const auto [length, name] = kUnits[unit];
    if (unit + 1 == kUnits.size() || last / length <= 150) return qformat("{} {}", seconds / length, name);
    return qstr(clockTime(std::chrono::seconds(seconds))).chopped(unit == 0 ? 0 : 3);
}

} // namespace

Ticks timeTicks(Time start, Time end) {
    const double length = toSeconds(end - start);
    const std::int64_t step = roundStretch(length / 4.5);
    const auto last = static_cast<std::int64_t>(toSeconds(end) - length * (start > Time(0) ? 0.08 : 0.04));
    Ticks ticks;
    for (auto tick = static_cast<std::int64_t>(std::ceil(toSeconds(start) / static_cast<double>(step))) * step;
         tick <= last; tick += step)
        ticks.emplace_back(spokenTick(tick, step, last), static_cast<double>(tick));
    return ticks;
}

Ticks amountTicks(double highest, Stack::Unit unit) {
    double half = std::max(1.0, std::ceil(highest / 2 - 1e-6));
    if (unit == Stack::Unit::Seconds) {
        const std::int64_t step = roundStretch(std::max(half, 30.0));
        return {{"0", 0}, {spokenTick(step, step, 0), step}, {spokenTick(2 * step, step, 0), 2 * step}};
    }
    // A cluster's own size is worth showing exactly; any other top reads better round.
    if (highest != std::floor(highest) || unit != Stack::Unit::Count) {
        const double grain = std::max(1.0, std::pow(10, std::floor(std::log10(half))) / 2);
        half = std::ceil(half / grain) * grain;
    }
    Ticks ticks;
    for (const double amount : {0.0, half, 2 * half})
        ticks.emplace_back(qstr(unit == Stack::Unit::Count ? spokenNumber(amount) : spokenMoney(amount)), amount);
    return ticks;
}

QString spokenAmount(double amount, Stack::Unit unit) {
    // Sums of samples can end a hair below zero.
    amount = std::max(0.0, amount);
    switch (unit) {
    case Stack::Unit::MoneyAnHour: return qstr(spokenRate(amount));
    case Stack::Unit::Seconds: return qstr(spoken(Duration(std::llround(amount * 1000))));
    case Stack::Unit::Count: break;
    }
    return qstr(spokenNumber(amount));
}

} // namespace stowage::views
