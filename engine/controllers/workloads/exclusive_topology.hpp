#pragma once

#include "engine/controllers/workloads/reconciler.hpp"

namespace stowage::controllers {

inline const Name kJobKeyLabel{"jobset.sigs.k8s.io/job-key"};

/// Forty characters that stand for a name, as the value of a key label.
Name keyFor(Name ns, std::string_view name);
/// Keeps a pod with those whose `label` is `value`, and out of the domains of those with any other.
void claimDomain(api::PodSpec& spec, Name topologyKey, Name label, Name value);
/// Sends a pod to the domain of its leader. False while that has none.
bool followLeader(const cluster::Cluster& cluster, cluster::PodId leader, Name topologyKey, api::PodSpec& spec);

/// JobSet's webhook, which sees each pod that a Job is about to make. False if it turns the pod away for now.
bool admitJobSetPod(Client& job, const api::PodTemplate& from, cluster::Pod& draft);

} // namespace stowage::controllers
