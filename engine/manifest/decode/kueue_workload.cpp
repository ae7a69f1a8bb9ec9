#include "engine/api/kueue_workload.hpp"

#include "engine/core/text.hpp"
#include "engine/manifest/decode/common.hpp"
#include "engine/manifest/decode/kueue_kinds.hpp"
#include "engine/manifest/decode/unread_work.hpp"

namespace stowage::manifest {
namespace {

using api::kueue::RecordedWorkload;

constexpr std::size_t kMostLevels = 16;

/// In v1beta2 a run of domains states once what they have in common.
void decodeDomainRun(const Field& run, std::vector<RecordedWorkload::Domain>& domains) {
    const std::vector<Field> counts = run["podCounts"]["individual"].items(), levels = run["valuesPerLevel"].items();
    // Domains differ at some level, so no more are made than are written.
    std::size_t written = 1;
    for (const Field& level : levels) written = std::max(written, level["individual"]["roots"].items().size());
    if (levels.size() > kMostLevels || std::cmp_greater(run["domainCount"].count(), written))
        return run.fail("must have at most 16 levels, and a root for each of its domains");
    std::vector<RecordedWorkload::Domain> own(static_cast<std::size_t>(run["domainCount"].count()));
    for (std::size_t i = 0; i < own.size(); ++i)
        own[i].count = i < counts.size() ? counts[i].count() : run["podCounts"]["universal"].count();
    for (const Field& level : levels) {
        const Field each = level["individual"];
        const std::vector<Field> roots = each["roots"].items();
        const std::string_view prefix = each["prefix"].keep(Use::Fragment).text().substr(0, 253),
                               suffix = each["suffix"].keep(Use::Fragment).text().substr(0, 253);
        for (std::size_t i = 0; i < own.size(); ++i)
            own[i].values.push_back(
                i < roots.size() ? Name(fmt::format("{}{}{}", prefix, roots[i].keep(Use::Fragment).text(), suffix))
                                 : level["universal"].name());
    }
    domains.insert(domains.end(), own.begin(), own.end());
}

void decodePodSetAssignment(const Field& field, RecordedWorkload::PodSet& set) {
    set.admitted = field["count"].count(set.count);
    set.flavors = decodeLabels(field["flavors"]);
    const Field topology = field["topologyAssignment"];
    set.levels = topology["levels"].names();
    for (const Field& domain : topology["domains"].items())
        set.domains.push_back({domain["values"].names(), domain["count"].count()});
    for (const Field& run : topology["slices"].items()) decodeDomainRun(run, set.domains);
}

void decodeWorkloadConditions(const Field& conditions, RecordedWorkload& workload) {
    for (const Field& condition : conditions.items()) {
        const std::string_view type = condition["type"].text();
        if (!isOneOf(type, "QuotaReserved Admitted Finished Evicted")) continue;
        const bool holds = condition["status"].text() == "True";
        if (type == "QuotaReserved" && holds)
            workload.reservedAt = condition["lastTransitionTime"].timestamp();
        else if (type == "QuotaReserved")
            workload.message = condition["message"].keep(Use::Message).text();
        else if (type == "Admitted")
            workload.isAdmitted = holds;
        else if (type == "Finished")
            workload.hasFinished = holds;
        else if (holds && isOneOf(condition["reason"].text(), "PodsReadyTimeout AdmissionCheck"))
            workload.timedOutAt = condition["lastTransitionTime"].timestamp();
    }
}

} // namespace

MadeObject decodeKueueWorkload(const Field& root) {
    auto workload = std::make_shared<RecordedWorkload>();
    workload->uid = root["metadata"]["uid"].name();
    for (const Field& owner : root["metadata"]["ownerReferences"].items())
        workload->owners.push_back({.kind = owner["kind"].name(), .name = owner["name"].name()});
    if (workload->owners.empty())
        leaveOut(root, "a Kueue Workload that no job owns is not modelled, so it takes no quota");

    const Field spec = root["spec"], status = root["status"];
    workload->active = spec["active"].flag(true);
    workload->priority = spec["priority"].optionalCount(std::numeric_limits<int>::min());
    for (const Field& set : spec["podSets"].items()) {
        const Field pod = set["template"]["spec"];
        workload->podSets.push_back({set["name"].name("main"), set["count"].count(1, 0, kMostReplicas),
                                     decodeLabels(pod["nodeSelector"]), pod["tolerations"].list(decodeToleration)});
    }
    workload->clusterQueue = status["admission"]["clusterQueue"].name();
    for (const Field& assigned : status["admission"]["podSetAssignments"].items())
        if (const auto set =
                std::ranges::find(workload->podSets, assigned["name"].name("main"), &RecordedWorkload::PodSet::name);
            set != workload->podSets.end())
            decodePodSetAssignment(assigned, *set);
    workload->requeues = status["requeueState"]["count"].count();
    decodeWorkloadConditions(status["conditions"], *workload);
    return workload;
}

} // namespace stowage::manifest
