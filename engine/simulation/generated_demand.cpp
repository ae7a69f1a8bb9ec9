#include "engine/simulation/generated_demand.hpp"

#include "engine/core/random.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace stowage::simulation {
namespace {

constexpr int kHoursPerDay = 24;
constexpr double kTurn = 2 * std::numbers::pi;
/// Standard deviations from a normal distribution's median to its 95th percentile.
constexpr double kNormalP95 = 1.6448536269514722;
constexpr Duration kLongestJob = std::chrono::days(36'500);

/// In [0, 1).
double uniform(Random& random) {
    return static_cast<double>(random.next() >> 11) / (std::uint64_t{1} << 53);
}

/// Where a number in [0, 1) falls among running totals: in which part, and how far into it.
std::pair<std::size_t, double> locate(const std::vector<double>& totals, double fraction) {
    const double point = fraction * totals.back();
    const auto part = std::min(std::ranges::upper_bound(totals, point), totals.end() - 1);
    const double before = part == totals.begin() ? 0 : *(part - 1);
    return {static_cast<std::size_t>(part - totals.begin()), *part > before ? (point - before) / (*part - before) : 0};
}

/// The running total of the rate of arrival, hour by hour.
std::vector<double> arrivalTotals(const api::Demand& demand) {
    const api::Demand::Arrivals& arrivals = demand.arrivals;
    const double hours = toSeconds(demand.period) / kSecondsPerHour;
    std::vector<double> totals;
    double total = 0;
    for (int hour = 0; hour < hours; ++hour) {
        const double rate = arrivals.night + (1 - arrivals.night) * api::dailyCurve(hour + 0.5, arrivals.peakHour);
        const bool isWeekend = hour / kHoursPerDay % 7 >= 5;
        totals.push_back(total += rate * (isWeekend ? arrivals.weekend : 1) * std::min(1.0, hours - hour));
    }
    return totals;
}

/// Log-normal, in whole seconds.
Duration drawDuration(const api::Demand::JobClass& kind, Random& random) {
    const double radius = std::sqrt(2 * random.exponential());
    const double normal = radius * std::cos(kTurn * uniform(random));
    const double median = toSeconds(kind.medianDuration);
    const double seconds = median * std::pow(toSeconds(kind.p95Duration) / median, normal / kNormalP95);
    return std::chrono::seconds(
        std::llround(std::clamp(seconds, 1.0, toSeconds(std::min(kind.longestDuration, kLongestJob)))));
}

/// Notices about it point at the Demand, which is what the user wrote.
template <typename T>
std::shared_ptr<T> copyOf(const T& model, const api::Demand& demand, Name tenant, Time at) {
    auto copy = std::make_shared<T>(model);
    copy->key.ns = tenant;
    copy->location = demand.location;
    copy->timing.submitAt = at;
    return copy;
}

} // namespace

std::vector<DrawnJob> drawJobs(const api::Demand& demand, const api::Demand::JobClass& kind, std::uint64_t seed) {
    const std::vector<double> arrivals = arrivalTotals(demand);
    std::vector<double> weights;
    for (const api::Demand::Tenant& tenant : kind.tenants)
        weights.push_back((weights.empty() ? 0 : weights.back()) + tenant.weight);

    Random random(mixHash(seed, kind.name.hash()));
    std::vector<DrawnJob> jobs(static_cast<std::size_t>(demand.countOf(kind)));
    for (DrawnJob& job : jobs) {
        const auto [hour, into] = locate(arrivals, uniform(random));
        const double from = static_cast<double>(hour) * kSecondsPerHour;
        const double length = std::min(kSecondsPerHour, toSeconds(demand.period) - from);
        job.at = std::chrono::seconds(static_cast<std::int64_t>(from + into * length));
        job.duration = drawDuration(kind, random);
        job.tenant = kind.tenants[locate(weights, uniform(random)).first].name;
    }
    std::ranges::stable_sort(jobs, {}, &DrawnJob::at);
    return jobs;
}

int replicasIn(const api::Demand& demand, const api::Demand::Service& service, int hour) {
    const double replicas =
        service.lowReplicas + (service.peakReplicas - service.lowReplicas) * api::dailyCurve(hour, service.peakHour);
    // Part of a replica takes a whole one, but a rounding error does not.
    return static_cast<int>(std::ceil(replicas * demand.growth - 1e-6));
}

std::vector<api::ObjectPtr> generateWorkloads(const api::Demand& demand, Time start, std::uint64_t seed) {
    std::vector<api::ObjectPtr> objects;
    for (const api::Load& written : demand.loads) {
        const auto load = copyOf(written, demand, written.target.ns, start);
        load->start += start;
        load->end += start;
        objects.push_back(load);
    }
    for (const api::Demand::Service& service : demand.services) {
        if (service.partition) objects.push_back(copyOf(*service.partition, demand, service.tenant, start));
        int former = -1;
        for (int hour = 0; std::chrono::hours(hour) < demand.period; ++hour) {
            const int replicas = replicasIn(demand, service, hour);
            if (std::exchange(former, replicas) == replicas) continue;
            const auto scaled = copyOf(*service.deployment, demand, service.tenant, start + std::chrono::hours(hour));
            scaled->replicas = replicas;
            scaled->leavesScaleOpen = false;
            objects.push_back(scaled);
        }
    }
    for (const api::Demand::JobClass& kind : demand.jobs) {
        for (const api::Demand::Tenant& tenant : kind.tenants)
            if (kind.partition) objects.push_back(copyOf(*kind.partition, demand, tenant.name, start));
        int number = 0;
        for (const DrawnJob& drawn : drawJobs(demand, kind, seed)) {
            const auto job = copyOf(kind.jobOf(drawn.tenant), demand, drawn.tenant, start + drawn.at);
            job->key.name = Name(fmt::format("{}-{}", kind.name, ++number));
            job->timing.duration = drawn.duration;
            objects.push_back(job);
            if (!kind.gang) continue;
            const auto gang = copyOf(*kind.gang, demand, drawn.tenant, start + drawn.at);
            const auto pod = std::make_shared<api::PodSpec>(*job->spec.pod.spec);
            gang->key.name = pod->group.podGroup = job->key.name;
            job->spec.pod.spec = pod;
            objects.push_back(gang);
        }
    }
    return objects;
}

} // namespace stowage::simulation
