#include "engine/analysis/schedulers/standings.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace stowage::analysis::schedulers {
namespace {

using compare::Better;
using compare::Unit;
using Measured = std::optional<double>;

/// Volcano and KAI look once a second, and a victim has its grace period. That much is no difference.
constexpr double kSameSeconds = 60;

Measured quotient(double part, double whole) {
    return whole > 1e-9 ? Measured(part / whole) : std::nullopt;
}

/// The sums of one side, over one tenant or all.
struct Tally {
    std::vector<double> waits; ///< In order.
    double turnarounds = 0;
    int ending = 0;
    int neverStarted = 0;
    int succeeded = 0;
    int failed = 0;
    int podsPreempted = 0;
    int workloadsPreempted = 0;
    double lostGpuHours = 0;
    TenantUse use;

    void add(const Fate& fate) {
        waits.push_back(toSeconds(fate.wait));
        turnarounds += toSeconds(fate.turnaround.value_or(Duration{0}));
        ending += fate.turnaround ? 1 : 0;
        neverStarted += fate.hasStarted ? 0 : 1;
        succeeded += fate.state == cluster::WorkloadState::Succeeded ? 1 : 0;
        failed += fate.state == cluster::WorkloadState::Failed ? 1 : 0;
        podsPreempted += fate.preemptions;
        workloadsPreempted += fate.preemptions > 0 ? 1 : 0;
        lostGpuHours += fate.lostGpuHours;
    }
    void add(const TenantUse& more) {
        use = {use.gpus + more.gpus, use.gpuHours + more.gpuHours, use.dueGpuHours + more.dueGpuHours,
               use.shortGpuHours + more.shortGpuHours};
    }

    Measured meanWait() const {
        return quotient(std::reduce(waits.begin(), waits.end()), static_cast<double>(waits.size()));
    }
    /// By the nearest rank.
    Measured wait(std::size_t percent) const {
        return waits.empty() ? Measured() : waits[(waits.size() * percent + 99) / 100 - 1];
    }
    Measured shareMet() const { return quotient(100 * (use.dueGpuHours - use.shortGpuHours), use.dueGpuHours); }
};

struct Books {
    const Side* side = nullptr;
    Tally all;
    std::vector<Tally> tenants;
};

Books booksOf(const Side& side) {
    Books books{&side, {}, std::vector<Tally>(side.outcome.tenants.size())};
    for (const Fate& fate : side.outcome.fates)
        for (Tally* tally : {&books.all, &books.tenants[fate.tenant]}) tally->add(fate);
    for (std::size_t tenant = 0; tenant < books.tenants.size(); ++tenant) {
        for (Tally* tally : {&books.all, &books.tenants[tenant]}) tally->add(side.outcome.tenants[tenant]);
        std::ranges::sort(books.tenants[tenant].waits);
    }
    std::ranges::sort(books.all.waits);
    return books;
}

bool areAlike(double one, double other, Unit unit) {
    const double slack = unit == Unit::Seconds ? kSameSeconds : unit == Unit::GpuHours ? 0.05 : 1e-6;
    const double part = unit == Unit::Count ? 0 : 0.005;
    return std::abs(one - other) <= std::max(slack, part * std::max(one, other));
}

void markTheBest(Figure& figure, const std::vector<Books>& sides) {
    figure.isBest.assign(sides.size(), false);
    std::vector<std::size_t> rivals;
    for (std::size_t i = 0; i < sides.size() && figure.better != Better::Neither; ++i)
        if (figure.values[i] && sides[i].side->isEven) rivals.push_back(i);
    if (rivals.empty()) return;
    const auto valueOf = [&figure](std::size_t side) { return figure.values[side].value_or(0); };
    const auto [least, most] = std::ranges::minmax(rivals, {}, valueOf);
    if (areAlike(valueOf(least), valueOf(most), figure.unit)) return;
    for (const std::size_t side : rivals)
        figure.isBest[side] =
            areAlike(valueOf(side), valueOf(figure.better == Better::Lower ? least : most), figure.unit);
}

/// Makes figures of all sides. `view` gives what `valueOf` is asked of.
template <typename View>
auto figurerOf(const std::vector<Books>& sides, View view) {
    return [&sides, view](const char* field, const char* label, Unit unit, Better better, auto valueOf) {
        Figure figure{field, label, unit, better};
        for (const Books& books : sides) figure.values.emplace_back(std::invoke(valueOf, std::invoke(view, books)));
        markTheBest(figure, sides);
        return figure;
    };
}

template <typename Figurer>
std::vector<Figure> waitingFigures(const Figurer& figure) {
    using enum Better;
    using T = const Tally&;
    return {
        figure("workloads", "Workloads", Unit::Count, Neither, [](T t) { return static_cast<double>(t.waits.size()); }),
        figure("neverStarted", "Never started", Unit::Count, Lower, &Tally::neverStarted),
        figure("meanWait", "Mean wait", Unit::Seconds, Lower, &Tally::meanWait),
        figure("medianWait", "Median wait", Unit::Seconds, Lower, [](T t) { return t.wait(50); }),
        figure("p95Wait", "95th percentile", Unit::Seconds, Lower, [](T t) { return t.wait(95); }),
        figure("worstWait", "Worst wait", Unit::Seconds, Lower, [](T t) { return t.wait(100); }),
        figure("meanTurnaround", "Mean time to finish", Unit::Seconds, Lower,
               [](T t) { return quotient(t.turnarounds, t.ending); }),
        figure("succeededWorkloads", "Finished", Unit::Count, Higher, &Tally::succeeded),
        figure("failedWorkloads", "Failed", Unit::Count, Lower, &Tally::failed)};
}

template <typename Figurer>
std::vector<Figure> preemptionFigures(const Figurer& figure) {
    return {figure("podsPreempted", "Pods preempted", Unit::Count, Better::Lower, &Tally::podsPreempted),
            figure("workloadsPreempted", "Workloads hit", Unit::Count, Better::Lower, &Tally::workloadsPreempted),
            figure("lostGpuHours", "GPU-hours redone", Unit::GpuHours, Better::Lower, &Tally::lostGpuHours)};
}

Section useSection(const std::vector<Books>& sides) {
    using enum Better;
    using S = const Side*;
    const auto figure = figurerOf(sides, &Books::side);
    const auto useful = [](S side) { return side->figures.workingGpuHours - side->figures.lostGpuHours; };
    const auto utilisation = [useful](S side) {
        const simulation::Figures& f = side->figures;
        return quotient(100 * useful(side), f.workingGpuHours + f.idleGpuHours + f.failedGpuHours + f.freeGpuHours);
    };
    Section use{"use",
                {figure("utilisation", "Utilisation", Unit::Percent, Higher, utilisation),
                 figure("usefulGpuHours", "Useful GPU-hours", Unit::GpuHours, Higher, useful),
                 figure("idleGpuHours", "GPU-hours held idle", Unit::GpuHours, Lower,
                        [](S s) { return s->figures.idleGpuHours; }),
                 figurerOf(sides, &Books::all)("gpusHeld", "GPUs held at the end", Unit::Count, Neither,
                                               [](const Tally& t) { return t.use.gpus; }),
                 // Spending less is no merit in a run that does less.
                 figure("cost", "Spent", Unit::Money, Neither, &Side::cost)}};
    if (std::ranges::any_of(sides, [](const Books& books) { return books.side->requestsUnserved.has_value(); }))
        use.figures.push_back(
            figure("requestsUnserved", "Requests unserved", Unit::Percent, Lower, &Side::requestsUnserved));
    return use;
}

Section fairnessSection(const std::vector<Books>& sides) {
    const auto figure = figurerOf(sides, &Books::tenants);
    const auto each = [](const std::vector<Tally>& tenants, Measured (Tally::*of)() const) {
        std::vector<double> values;
        for (const Tally& tenant : tenants)
            if (const Measured value = (tenant.*of)()) values.push_back(*value);
        std::ranges::sort(values);
        return values;
    };
    const auto worstMet = [each](const std::vector<Tally>& tenants) {
        const std::vector<double> met = each(tenants, &Tally::shareMet);
        return met.empty() ? Measured() : met.front();
    };
    const auto jainsIndex = [each](const std::vector<Tally>& tenants) {
        const std::vector<double> met = each(tenants, &Tally::shareMet);
        return quotient(std::pow(std::reduce(met.begin(), met.end()), 2),
                        static_cast<double>(met.size()) * std::inner_product(met.begin(), met.end(), met.begin(), 0.0));
    };
    const auto waitGap = [each](const std::vector<Tally>& tenants) {
        const std::vector<double> waits = each(tenants, &Tally::meanWait);
        return waits.empty() ? Measured() : waits.back() - waits.front();
    };
    return {"fairness",
            {figurerOf(sides, &Books::all)("shareMet", "Shares met", Unit::Percent, Better::Higher, &Tally::shareMet),
             figure("worstShareMet", "For the worst served", Unit::Percent, Better::Higher, worstMet),
             figure("jainIndex", "Jain's index of those", Unit::Index, Better::Higher, jainsIndex),
             figure("waitGap", "Gap in tenants' waits", Unit::Seconds, Better::Lower, waitGap)}};
}

Section tenantSection(const std::vector<Books>& sides, std::size_t tenant, Name name) {
    using T = const Tally&;
    const auto figure = figurerOf(sides, [tenant](const Books& books) -> T { return books.tenants[tenant]; });
    Section section{name.str(), waitingFigures(figure)};
    section.figures.insert(
        section.figures.end(),
        {figure("gpuHours", "GPU-hours", Unit::GpuHours, Better::Neither, [](T t) { return t.use.gpuHours; }),
         figure("gpusHeld", "GPUs held at the end", Unit::Count, Better::Neither, [](T t) { return t.use.gpus; }),
         figure("shareMet", "Share met", Unit::Percent, Better::Higher, &Tally::shareMet)});
    std::ranges::move(preemptionFigures(figure), std::back_inserter(section.figures));
    return section;
}

/// A name that is used again is matched in order of submission.
std::vector<Divergence> divergencesAmong(const std::vector<Side>& sides) {
    std::vector<Divergence> all;
    std::unordered_map<api::ObjectKey, std::vector<std::size_t>> rowsOfKey;
    for (std::size_t side = 0; side < sides.size(); ++side) {
        std::unordered_map<api::ObjectKey, std::size_t> seen;
        for (const Fate& fate : sides[side].outcome.fates) {
            std::vector<std::size_t>& rows = rowsOfKey[fate.key];
            const std::size_t submission = seen[fate.key]++;
            if (submission == rows.size()) {
                rows.push_back(all.size());
                all.push_back({fate.key, std::vector(sides.size(), -1)});
            }
            all[rows[submission]].fates[side] = static_cast<int>(&fate - sides[side].outcome.fates.data());
        }
    }
    // Whether it ends differently, and by how much its waits differ.
    const auto spreadOf = [&sides](const Divergence& row) {
        std::set<int> states;
        double least = std::numeric_limits<double>::max(), most = 0;
        for (std::size_t side = 0; side < sides.size(); ++side) {
            const Fate* fate = row.fates[side] < 0 ? nullptr : &sides[side].outcome.fates[row.fates[side]];
            states.insert(fate ? 2 * static_cast<int>(fate->state) + (fate->hasStarted ? 1 : 0) : -1);
            if (!fate) continue;
            least = std::min(least, toSeconds(fate->wait));
            most = std::max(most, toSeconds(fate->wait));
        }
        return std::pair(states.size() > 1, most - least);
    };
    std::vector<std::pair<std::pair<bool, double>, Divergence*>> ranked;
    for (Divergence& row : all)
        if (const auto spread = spreadOf(row); spread.first || spread.second > kSameSeconds)
            ranked.emplace_back(spread, &row);
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) { return entry.first; });
    std::vector<Divergence> differing;
    for (const auto& [spread, row] : ranked) differing.push_back(std::move(*row));
    return differing;
}

} // namespace

void drawUpStandings(Report& report) {
    std::vector<Books> sides;
    for (const Side& side : report.sides) sides.push_back(booksOf(side));
    const auto overall = figurerOf(sides, &Books::all);
    report.topics = {{"waiting", waitingFigures(overall)},
                     useSection(sides),
                     fairnessSection(sides),
                     {"preemption", preemptionFigures(overall)}};
    for (std::size_t tenant = 0; tenant < report.tenants.size(); ++tenant)
        if (!report.tenants[tenant].namespaces.empty())
            report.byTenant.emplace_back(tenant, tenantSection(sides, tenant, report.tenants[tenant].name));
    report.workloads = divergencesAmong(report.sides);
}

} // namespace stowage::analysis::schedulers
