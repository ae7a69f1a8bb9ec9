#include "engine/analysis/planner/bounds.hpp"

#include "engine/analysis/planner/supply.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <unordered_map>

namespace stowage::analysis::planner {
namespace {

using PoolMask = Bounds::PoolMask;
using Asks = std::vector<const Ask*>;

constexpr std::size_t kBins = 720;
constexpr double kBusyQuantile = 0.9;

/// The horizon, cut into equal bins.
class Timeline {
public:
    explicit Timeline(Time horizon) : m_width(toSeconds(horizon) / kBins) {}

    /// The mean of what is held in each bin, if nothing waits.
    template <typename Amount>
    std::vector<double> load(const Asks& asks, Amount amount) const {
        std::vector<double> steps(kBins + 2);
        const auto step = [&](Time at, double change) {
            const auto [bin, into] = placeOf(at);
            steps[bin] += change * (1 - into);
            steps[bin + 1] += change * into;
        };
        for (const Ask* ask : asks) {
            step(ask->from, amount(*ask));
            step(ask->to, -amount(*ask));
        }
        std::partial_sum(steps.begin(), steps.end(), steps.begin());
        steps.resize(kBins);
        return steps;
    }

    /// For each bin and the end, the seconds before it in bins whose load is above `level`.
    std::vector<double> secondsAbove(const std::vector<double>& load, double level) const {
        std::vector<double> before{0};
        for (const double held : load) before.push_back(before.back() + (held > level ? m_width : 0));
        return before;
    }

    double read(const std::vector<double>& before, Time at) const {
        const auto [bin, into] = placeOf(at);
        return bin == kBins ? before.back() : before[bin] + (before[bin + 1] - before[bin]) * into;
    }

private:
    std::pair<std::size_t, double> placeOf(Time at) const {
        const double place = std::min<double>(toSeconds(at) / m_width, kBins);
        return {static_cast<std::size_t>(place), place - std::floor(place)};
    }

    double m_width;
};

/// A job that meets its target holds its GPUs from its submission for its duration, less its wait. If that is more,
/// over the crowded hours, than there is room for even when the heaviest jobs are the ones let off, a target is missed.
class EnergyBound {
public:
    EnergyBound(const Problem& problem, const Asks& asks, const std::vector<std::size_t>& jobCounts)
        : m_targets(problem.targets), m_jobCounts(jobCounts), m_timeline(problem.horizon) {
        for (const Ask* ask : asks) {
            if (!ask->isPlain || ask->target < 0) continue;
            const Duration allowed = m_targets[ask->target];
            if (ask->isService && ask->to - ask->from > allowed) m_tooFew = std::max(m_tooFew, ask->heldUnits - 1.0);
            // A service that may be short at all may be so again and again.
            if (!ask->isService || allowed == Duration{0}) m_asks.push_back(ask);
        }
        m_load = m_timeline.load(m_asks, [](const Ask& ask) { return 1.0 * ask.heldUnits; });
    }

    /// A number of GPUs that is too few, as is any below it; -1 if it finds none.
    double tooFew() const {
        double low = m_tooFew, high = std::ceil(std::ranges::max(m_load));
        while (high - low > 1) {
            const double middle = std::floor((low + high) / 2);
            (overflows(middle) ? low : high) = middle;
        }
        return low;
    }

private:
    bool overflows(double capacity) const {
        const std::vector<double> crowded = m_timeline.secondsAbove(m_load, capacity);
        std::vector<std::vector<double>> energies(m_targets.size());
        for (const Ask* ask : m_asks) {
            const double seconds = m_timeline.read(crowded, ask->to) - m_timeline.read(crowded, ask->from) -
                                   toSeconds(m_targets[ask->target]);
            if (seconds > 0) energies[ask->target].push_back(seconds * ask->heldUnits);
        }
        double energy = 0;
        for (std::size_t target = 0; target < energies.size(); ++target) {
            std::vector<double>& own = energies[target];
            std::ranges::sort(own);
            own.resize(own.size() - std::min(own.size(), allowedLate(m_jobCounts[target])));
            energy = std::accumulate(own.begin(), own.end(), energy);
        }
        return energy > capacity * crowded.back() * (1 + 1e-9) + 1e-3;
    }

    const WaitFigures& m_targets;
    const std::vector<std::size_t>& m_jobCounts;
    Timeline m_timeline;
    Asks m_asks;
    std::vector<double> m_load;
    double m_tooFew = -1;
};

double busyGpusOf(const Asks& asks, Time horizon) {
    std::vector<double> load = Timeline(horizon).load(asks, [](const Ask& ask) { return ask.load; });
    std::ranges::sort(load);
    double busy = std::max(load[static_cast<std::size_t>(kBusyQuantile * kBins)],
                           std::accumulate(load.begin(), load.end(), 0.0) / kBins);
    for (const Ask* ask : asks) busy = std::max(busy, ask->load);
    return busy;
}

std::map<PoolMask, Asks> byHomes(const Problem& problem, const std::vector<Ask>& asks) {
    std::map<PoolMask, Asks> groups;
    std::unordered_map<const api::PodSpec*, PoolMask> known;
    for (const Ask& ask : asks) {
        if (!ask.pod) continue;
        const auto [entry, isNew] = known.try_emplace(ask.pod.get(), 0);
        const auto holds = [&ask](const Supply& supply) { return mayHold(supply, *ask.pod); };
        for (std::size_t i = 0; isNew && i < problem.supplies.size(); ++i)
            if (holds(problem.supplies[i])) entry->second |= 1U << i;
        if (isNew && std::ranges::any_of(problem.ownSupplies, holds)) entry->second |= 1U << problem.supplies.size();
        groups[entry->second].push_back(&ask);
    }
    return groups;
}

} // namespace

Bounds::Bounds(const Problem& problem, const TrialRunner& runner)
    : m_problem(problem), m_certain(std::size_t{1} << problem.supplies.size(), WaitFigures(problem.targets.size())) {
    for (const Supply& own : problem.ownSupplies) {
        m_own.gpus += own.gpus;
        m_own.mostUnits += own.mostUnits;
    }
    for (int seed = 0; seed < problem.question->seeds; ++seed) addSeed(runner.asks(seed));
}

void Bounds::addSeed(const std::vector<Ask>& asks) {
    const std::map<PoolMask, Asks> groups = byHomes(m_problem, asks);
    std::vector<std::size_t> jobCounts(m_problem.targets.size());
    for (const Ask& ask : asks)
        if (ask.target >= 0 && !ask.isService) ++jobCounts[ask.target];

    const PoolMask own = 1U << m_problem.supplies.size();
    for (PoolMask present = 0; present < own; ++present) {
        std::vector<std::size_t> homeless(jobCounts.size());
        for (const auto& [homes, group] : groups)
            for (std::size_t i = 0; (homes & (present | own)) == 0 && i < group.size(); ++i)
                if (group[i]->isPlain && !group[i]->isService && group[i]->target >= 0) ++homeless[group[i]->target];
        for (std::size_t target = 0; target < homeless.size(); ++target)
            if (homeless[target] > allowedLate(jobCounts[target])) m_certain[present][target] = kNever;
    }

    for (PoolMask pools = 1; pools < 2 * own; ++pools) {
        Asks confined;
        PoolMask reached = 0;
        for (const auto& [homes, group] : groups) {
            if (homes == 0 || (homes & ~pools) != 0) continue;
            reached |= homes;
            confined.insert(confined.end(), group.begin(), group.end());
        }
        // A pool that none of this work can use only loosens the bound.
        if (reached != pools) continue;
        auto entry = std::ranges::find(m_confined, pools, &ConfinedWork::homes);
        if (entry == m_confined.end()) entry = m_confined.insert(entry, {pools});
        entry->tooFewUnits = std::max(entry->tooFewUnits, EnergyBound(m_problem, confined, jobCounts).tooFew());
        entry->busyGpus = std::max(entry->busyGpus, busyGpusOf(confined, m_problem.horizon));
    }
}

double Bounds::total(PoolMask homes, const Sizes& sizes, double (*amount)(const Supply&)) const {
    double sum = (homes >> sizes.size() & 1U) != 0 ? amount(m_own) : 0;
    for (std::size_t i = 0; i < sizes.size(); ++i)
        if ((homes >> i & 1U) != 0) sum += sizes[i] * amount(m_problem.supplies[i]);
    return sum;
}

WaitFigures Bounds::certainFigures(const Sizes& sizes) const {
    PoolMask present = 0;
    for (std::size_t i = 0; i < sizes.size(); ++i)
        if (sizes[i] > 0) present |= 1U << i;
    return m_certain[present];
}

bool Bounds::mustMiss(const Sizes& sizes) const {
    return std::ranges::any_of(m_confined, [&](const ConfinedWork& work) {
        return total(work.homes, sizes, [](const Supply& supply) { return supply.mostUnits; }) <= work.tooFewUnits;
    });
}

double Bounds::headroom(const Sizes& sizes) const {
    constexpr double kUnlimited = std::numeric_limits<double>::infinity();
    double tightest = kUnlimited;
    for (const ConfinedWork& work : m_confined) {
        const double gpus = total(work.homes, sizes, [](const Supply& supply) { return 1.0 * supply.gpus; });
        if (work.busyGpus > 0) tightest = std::min(tightest, gpus / work.busyGpus);
    }
    // Work that wants no GPUs still wants nodes.
    return tightest < kUnlimited ? tightest : std::accumulate(sizes.begin(), sizes.end(), 0.0);
}

} // namespace stowage::analysis::planner
