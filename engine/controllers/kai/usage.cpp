#include "engine/controllers/kai/usage.hpp"

#include <cmath>
#include <numbers>

namespace stowage::controllers::kai {
namespace {

using UsageSettings = api::kai::Shard::Usage;

constexpr int kMarksInWindow = 256;

double decayOver(const UsageSettings& settings, Duration time) {
    return settings.halfLife ? std::exp2(-toSeconds(time) / toSeconds(*settings.halfLife)) : 1;
}

/// The last multiple of the period, counted from `origin`, that is not after `now`.
Time lastBeat(Time origin, Duration period, Time now) {
    return now - ((now - origin) % period + period) % period;
}

} // namespace

void UsageBook::countUntil(const UsageSettings& settings, Time until) {
    if (until <= m_countedTo) return;
    const Duration elapsed = until - std::exchange(m_countedTo, until);
    const double decay = decayOver(settings, elapsed);
    const double seconds =
        settings.halfLife ? (1 - decay) * toSeconds(*settings.halfLife) / std::numbers::ln2 : toSeconds(elapsed);
    for (auto& [name, sum] : m_sums) sum = Quantities{}.add(sum, decay);
    for (const auto& [name, rate] : m_rates) m_sums[name].add(rate, seconds);
}

void UsageBook::update(const UsageSettings& settings, const World& world, Queues& queues, bool areNew) {
    const Time now = world.now;
    const Duration grain = settings.tumbles ? settings.window : std::max(Duration{1}, settings.window / kMarksInWindow);
    const bool hasOrigin = settings.tumbles && settings.firstWindowAt != 0 && world.settings.recordedAt != 0;
    const Time origin = std::chrono::seconds(hasOrigin ? settings.firstWindowAt - world.settings.recordedAt : 0);
    if (m_marks.empty()) m_marks.emplace_back(m_countedTo, std::make_shared<const Sums>());
    for (Time mark = lastBeat(origin, grain, std::max(m_countedTo, now - settings.window)) + grain; mark <= now;
         mark += grain) {
        countUntil(settings, mark);
        m_marks.emplace_back(mark, std::make_shared<const Sums>(m_sums));
    }
    countUntil(settings, now);
    while (m_marks.size() > 1 && (settings.tumbles || m_marks.front().first < now - settings.window))
        m_marks.pop_front();
    if (now < m_nextFetch && !areNew) return;

    m_nextFetch = lastBeat(Time{0}, settings.fetchInterval, now) + settings.fetchInterval;
    const Sums& before = *m_marks.front().second;
    const double decay = decayOver(settings, now - m_marks.front().first);
    const auto inWindow = [&](Name name) {
        const auto former = before.find(name);
        return former == before.end() ? m_sums[name] : m_sums[name].plus(former->second, -decay);
    };
    const Quantities capacity = inWindow({});
    for (int queue = Queues::kRoot + 1; queue < queues.size(); ++queue) {
        Quantities usage = inWindow(queues[queue].name);
        for (const Dimension i : kQuotaDimensions)
            usage[i] = capacity[i] > 0 ? std::max(0.0, usage[i] / capacity[i]) : 0;
        queues.setUsage(queue, usage);
    }
}

void UsageBook::setRates(const Queues& queues, const Quantities& capacity) {
    for (auto& [name, rate] : m_rates) rate = {};
    for (int queue = Queues::kRoot; queue < queues.size(); ++queue)
        m_rates[queues[queue].name] = queue == Queues::kRoot ? capacity : queues[queue].allocated;
}

} // namespace stowage::controllers::kai
