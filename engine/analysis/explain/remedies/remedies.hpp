#pragma once

#include "engine/analysis/explain/situation.hpp"
#include "engine/api/kueue.hpp"
#include "engine/api/policy.hpp"

/// Each looks at the facts of a situation, and proposes what might mend them. Only a rerun decides.
namespace stowage::analysis::remedies {

/// What the API server refuses, and what holds a workload back: classes, limits, quotas, gates, rollouts.
void ofAdmission(Situation& situation);
/// Tolerations, selectors and resources.
void ofPodSpec(Situation& situation);
void ofVolumes(Situation& situation);
void ofClaims(Situation& situation);
void ofGangs(Situation& situation);
void ofGangTopology(Situation& situation);
/// Spread and affinity.
void ofNeighbours(Situation& situation);
/// For a queue whose component has no remedies of its own: raises the fields that its tenancy names.
void ofAnyQueue(Situation& situation);
void ofKueueTopology(Situation& situation);
void ofKueue(Situation& situation);
void ofKueueQuota(Situation& situation, const api::kueue::ClusterQueue& queue);
void ofVolcanoTopology(Situation& situation);
void ofVolcano(Situation& situation);
void mendVolcanoConfiguration(Situation& situation);
void ofKai(Situation& situation);
/// Its group, its topology, its shared claims and its fraction.
void mendKaiWorkload(Situation& situation);
/// The size of its share, its choice of cards, and what keeps it from HAMi or HAMi from the autoscaler.
void ofHami(Situation& situation);
/// Feature gates, and what misleads or limits an autoscaler.
void ofSettings(Situation& situation, const simulation::Options& options);
/// The settings that keep it from evicting others, and its priority.
void ofPreemption(Situation& situation);
/// Those that hold what it lacks and do nothing with it; the helper that it is tied to; its own number of groups.
void ofHolders(Situation& situation);
void ofNodeLabels(Situation& situation);
void byMoving(Situation& situation);
void byRepair(Situation& situation);
void byNodes(Situation& situation);

// What several of them share.

/// Beyond one for each pod, for the work that is ahead of it in line.
constexpr int kMostExtraNodes = 256;

/// Visits the requests and the limits of every container.
Rewrite onAmounts(Rewrite visit);
/// An amount as the scheduler counts it, spelt as a manifest would.
Quantity quantityOf(Name resource, std::int64_t amount);
/// The most that any of its waiting pods asks for.
std::int64_t largestRequest(const Situation& situation, Name resource);
/// Whether the node has as much room as it ever will.
bool holdsOnlyDaemons(const cluster::Cluster& cluster, const cluster::Node& node);
Step tolerating(const Situation& situation, const api::Taint& taint);
Step labelling(Name ns, const api::Labels& labels);
/// Where the policy of the pod's group, and of those above it, may be written.
std::vector<api::ObjectKey> groupWriters(const Situation& situation);
/// Visits every map of the objects.
Step onMaps(std::string description, std::vector<api::ObjectKey> keys, Rewrite visit);
/// The first value that the member has in what the keys name; null if it has none.
Value firstWritten(const Situation& situation, const std::vector<api::ObjectKey>& keys, std::string_view member);
/// Makes the proposals from that one on alternatives to every other that loosens a topology.
void markAsTopology(Situation& situation, std::size_t first);
/// The label of which all its pods must share a value; empty if there is none.
Name requiredDomainOf(const Situation& situation);
/// For a selector of that object, if it picks none of the devices or fails on one.
void mendSelector(Situation& situation, const api::ObjectKey& key, const cel::Selector& selector,
                  const std::vector<const api::Device*>& devices);
/// How many devices within the node's reach the option selects, whether or not they are free.
int suitableDevices(const cluster::Cluster& cluster, placement::SelectorAnswers& answers, const cluster::Node& node,
                    const api::DeviceOption& option);
/// How many pods like the situation's the node would hold if it were empty and well, going by amounts alone.
int podsPerNode(const Situation& situation, placement::SelectorAnswers& answers, const cluster::Node& node);
/// A step that raises an amount by a multiple of `unit`. `find` gives the map that has it under `field`, or null.
Step raising(const api::ObjectKey& key, std::string what, std::function<Value*(Value&)> find, std::string field,
             Quantity lack, Quantity unit, Quantity beside = {});

/// Rewrites Volcano's configuration, which is its Helm chart's if the input has none.
Step reconfiguringVolcano(const Situation& situation, std::string description, Rewrite rewrite);
/// Visits the entries of that plugin in Volcano's configuration.
Rewrite onPlugin(std::string name, Rewrite visit);
/// Gives the class to the pods, and to the groups among the objects, in place of the priority that they had.
Rewrite ranking(Name priorityClass);
/// The lowest that is above `priority` and may preempt, other than the system's; null if there is none.
const api::PriorityClass* classAbove(const cluster::Cluster& cluster, std::int64_t priority);
/// For a class that is missing: a value above or below the `others`, if its name says which. Only its author knows
/// more.
std::optional<int> valueMeantBy(Name priorityClass, std::vector<int> others);

/// The topic of the step that repairs sick servers.
constexpr const char* kCure = "cure";
/// Stops a workload in the gentlest way that its kind has, and that lasts. An action is for `at`.
std::optional<Step> settingAside(const cluster::Cluster& cluster, const Written& input, cluster::WorkloadId id,
                                 Time at);

} // namespace stowage::analysis::remedies
