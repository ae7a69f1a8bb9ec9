#include "engine/analysis/explain/remedies/remedies.hpp"
#include "engine/api/kueue.hpp"
#include "engine/api/stamped.hpp"
#include "engine/cluster/grant.hpp"
#include "engine/manifest/decode/kind_table.hpp"
#include "engine/manifest/edits/edits.hpp"
#include "engine/topology/vendor_names.hpp"

#include <algorithm>

namespace stowage::analysis::remedies {
namespace {

Step scalingDown(FixKind kind, const api::ObjectKey& key, int replicas, int guess, int most, const char* noun) {
    auto apply = [key, replicas, noun](Draft& draft, int amount) {
        draft.edit(key, setting("spec.replicas", Value::number(replicas - amount)));
        return fmt::format("run {} with {} in place of {}", titleOf(key), countOf(replicas - amount, noun), replicas);
    };
    return {kind, "scale " + toString(key), std::move(apply), guess, most};
}

/// With a topology Kueue admits only what fits on the nodes, and not all that fits their sum.
void admitByTopology(Situation& situation, const cluster::Workload& holder) {
    const cluster::Registry& objects = situation.cluster.objects();
    if (!holder.grant || holder.grant->podSets.empty() || holder.grant->podSets.front().flavors.empty()) return;
    const auto* flavor = objects.find<api::kueue::ResourceFlavor>(holder.grant->podSets.front().flavors.front());
    if (!flavor || !flavor->topology.empty()) return;
    const Name name("servers");
    const Value levels = Value::list({Value::map({{"nodeLabel", textValue(api::names::kHostname)}})});
    situation.propose(plainStep(
        FixKind::Setting,
        fmt::format("give the ResourceFlavor {} a Topology of servers, so that Kueue admits only what fits on them",
                    flavor->key.name),
        [key = flavor->key,
         topology = newObject(flavor->apiVersion.view(), "Topology", {}, name, Value::map({{"levels", levels}})),
         name](Draft& draft) {
            if (!draft.has(keyOf("kueue.x-k8s.io", "Topology", {}, name))) draft.add(topology);
            draft.edit(key, [name](Value& written) {
                Value& spec = written.member("spec");
                spec.set("topologyName", textValue(name));
                // Such a flavor must have a label, and every kubelet sets this one.
                if (spec["nodeLabels"].children().empty())
                    spec.set("nodeLabels", Value::map({{"kubernetes.io/os", Value::string("linux")}}));
            });
        }));
}

void runFewerGroups(Situation& situation) {
    const api::Workload* workload = api::asWorkload(situation.root.object);
    if (const int groups = workload && !situation.isAboutOnePod ? workload->groups() : 1;
        groups > 1 && situation.mayLackRoom())
        situation.propose(scalingDown(FixKind::Lower, workload->key, groups, 1, groups - 1, "group"));
}

/// Keeps the helper on servers like the one that has room, so that the two can be together.
void steerHelper(Situation& situation, const Helper& helper) {
    const cluster::Cluster& cluster = situation.run.cluster();
    const cluster::Pod& pod = cluster[helper.pod];
    const cluster::Node& node = cluster[helper.roomy];
    if (!pod.node || pod.root == situation.root.id || !pod.spec->nodeName.empty()) return;
    const std::array keys{api::names::kInstanceType, topology::vendor::kGpuProduct, helper.topologyKey};
    const Name key = *std::find_if(keys.begin(), keys.end() - 1, [&](Name each) {
        return helper.topologyKey == api::names::kHostname && node.labels().find(each) &&
               node.labels().valueOf(each) != cluster[pod.node].labels().valueOf(each);
    });
    const api::Labels label{{key, node.labels().valueOf(key)}};
    const Value tolerations = firstWritten(situation, situation.writers, "tolerations");
    Step step = editing(FixKind::Setting,
                        fmt::format("keep {} on the servers with {}={}", titleOf(cluster[pod.root].object->key), key,
                                    label.valueOf(key)),
                        {cluster[pod.root].object->key}, [label, tolerations](Value& object) {
                            manifest::constrainToLabels(object, label);
                            for (Value* spec : podSpecsOf(object))
                                for (const Value& toleration : tolerations.children())
                                    if (std::ranges::count((*spec)["tolerations"].children(), toleration) == 0)
                                        spec->member("tolerations").append(toleration);
                        });
    step.moved = {cluster[pod.root].object->key};
    situation.propose(std::move(step));
}

} // namespace

std::optional<Step> settingAside(const cluster::Cluster& cluster, const Written& input, cluster::WorkloadId id,
                                 Time at) {
    const cluster::Workload& root = cluster[id];
    const api::ObjectKey key = root.object->key;
    if (!input.has(key) || key.kind == "DaemonSet") return std::nullopt;
    if (const auto* set = dynamic_cast<const api::ReplicatedWorkload*>(root.object.get())) {
        const auto idle = std::ranges::count_if(cluster.podsUnder(root.id),
                                                [&](cluster::PodId pod) { return !cluster[pod].isReady(); });
        if (set->replicas == 0) return std::nullopt;
        return scalingDown(FixKind::Remove, key, set->replicas, std::clamp(static_cast<int>(idle), 1, set->replicas),
                           set->replicas, "replica");
    }
    const auto stamped = api::as<api::StampedWorkload>(root.object);
    const std::string field = stamped                       ? stamped->suspendField.str()
                              : key.group == "kubeflow.org" ? "spec.runPolicy.suspend"
                                                            : "spec.suspend";
    // Kueue would resume one of its own.
    if (const api::Workload* workload = api::asWorkload(root.object);
        workload && workload->withSuspension(true) && !root.grant && !field.empty())
        return editing(FixKind::Remove, "suspend " + titleOf(key), {key}, setting(field, Value::boolean(true)));
    return plainStep(FixKind::Remove, "delete " + titleOf(key),
                     [key, at](Draft& draft) { draft.act(at, "delete", manifest::referenceTo(draft.read(key))); });
}

void ofHolders(Situation& situation) {
    using Ground = controllers::NoPreemption::Ground;
    constexpr std::size_t kMostTried = 3;
    const Waiter waiter = situation.waiter();
    const std::vector<IdleHolder> holders = idleHoldersOf(waiter);
    for (const IdleHolder& holder : std::span(holders).first(std::min(holders.size(), kMostTried))) {
        if (holder.root == situation.root.id) continue;
        if (holder.kind == IdleHolder::Kind::Waits) {
            admitByTopology(situation, waiter.cluster[holder.root]);
            situation.notes.push_back(
                fmt::format("If {} is wanted, ask first why it waits: it may have a fix of its own.",
                            titleOf(waiter.keyOf(holder.root))));
        }
        std::optional<Step> step = settingAside(waiter.cluster, situation.input, holder.root, situation.actAt);
        if (!step) continue;
        step->mendsFault = holder.kind == IdleHolder::Kind::Stuck && !waiter.cluster[holder.pod].ailment.empty();
        situation.progress += step->topic;
        situation.propose(std::move(*step));
    }
    // What the scheduler would have preempted.
    if (const auto found = situation.pod ? noPreemptionOf(waiter) : std::nullopt;
        found && (found->ground == Ground::Unmanaged || found->ground == Ground::HeldByClaims ||
                  found->ground == Ground::HeldByShares))
        if (std::optional<Step> step = settingAside(waiter.cluster, situation.input, found->spared, situation.actAt)) {
            situation.progress += step->topic;
            situation.propose(std::move(*step));
        }
    runFewerGroups(situation);
    if (const std::optional<Helper> helper = helperOf(waiter); helper && helper->pod) steerHelper(situation, *helper);
}

} // namespace stowage::analysis::remedies
