#include "engine/controllers/workloads/exclusive_topology.hpp"

#include "engine/api/operator_workloads.hpp"
#include "engine/controllers/api_server/admission.hpp"
#include "engine/controllers/workloads/job_tally.hpp"

namespace stowage::controllers {
namespace {

using api::Operator;
using cluster::PodId;

/// The pod of index 0: the one that lives, or else the one that has succeeded.
PodId leaderOf(const Client& job) {
    for (const PodId id : job.self().pods)
        if (const cluster::Pod& pod = job.cluster()[id]; !pod.terminating && completionIndexOf(pod) == 0) return id;
    PodId first;
    const auto& pods = job.cluster().pods();
    // None of its pods is older than it is.
    for (PodId id{pods.nextId().index - 1}; id && pods.peek(id).createdAt >= job.self().submittedAt; --id.index)
        if (const cluster::Pod& pod = pods.peek(id);
            pod.owner == job.self().id && pod.phase == api::Phase::Succeeded && completionIndexOf(pod) == 0)
            first = id;
    return first;
}

} // namespace

Name keyFor(Name ns, std::string_view name) {
    const std::uint64_t hash = mixHash(hashText(ns.view()), hashText(name));
    return Name(fmt::format("{:016x}{:016x}{:08x}", hash, mixHash(hash, 1), mixHash(hash, 2) >> 32));
}

void claimDomain(api::PodSpec& spec, Name topologyKey, Name label, Name value) {
    spec.affinity.push_back(
        {.selector = api::LabelSelector{{{label, Operator::In, {value}}}}, .topologyKey = topologyKey});
    spec.antiAffinity.push_back(
        {.selector = api::LabelSelector{{{label, Operator::Exists}, {label, Operator::NotIn, {value}}}},
         .topologyKey = topologyKey});
}

bool followLeader(const cluster::Cluster& cluster, PodId leader, Name topologyKey, api::PodSpec& spec) {
    const cluster::NodeId node = leader ? cluster.findNode(cluster[leader].nodeName) : cluster::NodeId();
    const Name* domain = node ? cluster[node].labels().find(topologyKey) : nullptr;
    if (domain) spec.nodeSelector.set(topologyKey, *domain);
    return domain != nullptr;
}

bool admitJobSetPod(Client& job, const api::PodTemplate& from, cluster::Pod& draft) {
    static const Name kPriorityLabel("jobset.sigs.k8s.io/priority");
    const Name key = draft.labels.valueOf(kJobKeyLabel);
    if (key.empty()) return true;
    const int ofClass = priorityOf(job.cluster(), draft.spec->priorityClass).value_or(Priority()).value;
    const Name priority(std::to_string(draft.spec->priority.value_or(ofClass)));
    draft.labels.set(kPriorityLabel, priority);

    const Name topologyKey = from.annotations.valueOf(api::kExclusiveJobTopology);
    if (topologyKey.empty()) return true;
    auto spec = std::make_shared<api::PodSpec>(*draft.spec);
    if (draft.ordinal == 0) {
        claimDomain(*spec, topologyKey, kJobKeyLabel, key);
        spec->affinity.back().namespaceSelector = spec->antiAffinity.back().namespaceSelector = api::LabelSelector();
        spec->antiAffinity.back().selector->requirements.push_back({kPriorityLabel, Operator::In, {priority}});
    } else if (!followLeader(job.cluster(), leaderOf(job), topologyKey, *spec)) {
        job.holdBack("leader pod not yet scheduled, not creating follower pod",
                     cluster::HeldByController{cluster::HeldByController::Awaits::Leader});
        return false;
    }
    draft.spec = std::move(spec);
    return true;
}

} // namespace stowage::controllers
