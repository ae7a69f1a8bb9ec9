#include "views/demand/generate_preview.hpp"

#include "engine/simulation/generated_demand.hpp"

#include <algorithm>
#include <map>

namespace stowage::views {
namespace {

constexpr int kColumns = 600;

struct Step {
    Time at{0};
    std::size_t entry = 0;
    double gpus = 0;
};

} // namespace

DemandPreview previewOf(const api::Demand& demand, std::uint64_t seed) {
    DemandPreview preview{{.end = demand.period}};
    std::vector<Name> entries;
    std::vector<Step> steps;
    std::map<Name, double> hours;
    const auto addEntry = [&](Name name) {
        entries.emplace_back(name.view().substr(demand.key.name.view().size() + 1));
    };
    const auto hold = [&](Name tenant, Time from, Duration length, double gpus) {
        const Time to = std::min(from + length, demand.period);
        steps.push_back({from, entries.size() - 1, gpus});
        if (to < demand.period) steps.push_back({to, entries.size() - 1, -gpus});
        hours[tenant] += gpus * toSeconds(to - from) / 3600;
    };
    for (const api::Demand::Service& service : demand.services) {
        addEntry(service.deployment->key.name);
        for (int hour = 0; std::chrono::hours(hour) < demand.period; ++hour)
            hold(service.tenant, std::chrono::hours(hour), std::chrono::hours(1),
                 1.0 * service.gpus * simulation::replicasIn(demand, service, hour));
    }
    for (const api::Demand::JobClass& kind : demand.jobs) {
        addEntry(kind.name);
        for (const simulation::DrawnJob& job : simulation::drawJobs(demand, kind, seed)) {
            hold(job.tenant, job.at, job.duration, kind.gpus);
            ++preview.jobs;
        }
    }

    std::ranges::stable_sort(steps, {}, &Step::at);
    const std::unordered_map<Name, std::size_t> bands = nameBands(preview.gpus, entries);
    Thinner thinner(preview.gpus, kColumns);
    std::vector<double> values(preview.gpus.bands.size());
    double total = 0;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        values[bands.at(entries[steps[i].entry])] += steps[i].gpus;
        total += steps[i].gpus;
        if (i + 1 < steps.size() && steps[i + 1].at == steps[i].at) continue;
        thinner.add(steps[i].at, values, total);
        preview.peakGpus = std::max(preview.peakGpus, total);
    }
    thinner.finish();
    preview.tenantHours.assign(hours.begin(), hours.end());
    std::ranges::stable_sort(preview.tenantHours, std::greater(), &std::pair<Name, double>::second);
    for (const auto& tenant : hours) preview.gpuHours += tenant.second;
    return preview;
}

} // namespace stowage::views
