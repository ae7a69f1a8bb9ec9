#include "engine/analysis/explain/remedies/remedies.hpp"
#include "engine/analysis/questions/in_the_way.hpp"
#include "engine/api/kueue.hpp"

#include <algorithm>

namespace stowage::analysis::remedies {
namespace {

using controllers::NoPreemption;

Step changingActions(const Situation& situation, Name action, bool adds) {
    return reconfiguringVolcano(
        situation,
        fmt::format(fmt::runtime(adds ? "add {} to Volcano's actions" : "take {} out of Volcano's actions"), action),
        [action, adds](Value& config) {
            const std::string written = replaced(config["actions"].text(), " ", "");
            std::vector<std::string_view> actions = split(written, ',');
            std::erase(actions, action.view());
            if (adds) actions.insert(std::ranges::find(actions, "backfill"), action.view());
            config.set("actions", textValue(fmt::to_string(fmt::join(actions, ", "))));
        });
}

/// Not those that keep critical pods, budgets or the order of priorities: they are policy.
void liftVeto(Situation& situation, const NoPreemption& found) {
    if (!isOneOf(found.setting.view(), "gang drf")) return;
    const char* flag = found.isReclaim ? "enableReclaimable" : "enablePreemptable";
    situation.propose(reconfiguringVolcano(situation,
                                           fmt::format("set {}: false on Volcano's {} plugin", flag, found.setting),
                                           onPlugin(found.setting.str(), setting(flag, Value::boolean(false)))));
}

void allowEviction(Situation& situation, const NoPreemption& found) {
    using enum NoPreemption::Ground;
    // Its settings are among its own remedies.
    if (found.by == "KAI") return;
    const bool isOfQueue = found.where.kind == "ClusterQueue";
    if (found.ground == SwitchedOff && isOfQueue) {
        const char* policy = found.isReclaim ? "Any" : "LowerPriority";
        situation.propose(editing(
            FixKind::Setting,
            fmt::format("set preemption.{} to {} in the ClusterQueue {}", found.setting, policy, found.where.name),
            {found.where}, setting("spec.preemption." + found.setting.str(), textValue(std::string_view(policy)))));
    } else if ((found.ground == SwitchedOff && found.setting != "DefaultPreemption") || found.ground == NotAdmitted) {
        situation.propose(changingActions(situation, found.setting, found.ground == SwitchedOff));
    } else if (found.ground == Vetoed) {
        liftVeto(situation, found);
    } else if (found.ground == NotReclaimable) {
        situation.propose(editing(FixKind::Setting, fmt::format("make the queue {} reclaimable", found.where.name),
                                  {found.where}, setting("spec.reclaimable", Value::boolean(true))));
    }
}

/// With a class that the cluster has, for work that only room or a queue's quota keeps out.
void outrankHolders(Situation& situation, const Waiter& waiter) {
    const cluster::Cluster& cluster = waiter.cluster;
    std::vector<cluster::PodId> holders;
    for (const cluster::NodeId node : waiter.fullNodes())
        std::ranges::copy(cluster[node].pods, std::back_inserter(holders));
    if (const auto* shortage = situation.why.as<cluster::QuotaShort>();
        shortage && shortage->limit == cluster::QuotaShort::Limit::Unused)
        for (const cluster::WorkloadId root : holdersOfQuota(situation.run, *shortage))
            std::ranges::copy(cluster.podsUnder(root), std::back_inserter(holders));
    const cluster::PodShape& shape = situation.shape();
    std::optional<int> least;
    for (const cluster::PodId id : holders)
        if (const cluster::Pod& other = cluster[id];
            other.root != situation.root.id && other.shape->priority >= shape.priority)
            least = std::min(least.value_or(other.shape->priority), other.shape->priority);
    const api::PriorityClass* higher = least ? classAbove(cluster, *least) : nullptr;
    if (!higher || situation.root.object->labels.find(Name("kueue.x-k8s.io/priority-class"))) return;
    situation.propose(editing(FixKind::Priority,
                              fmt::format("give it the PriorityClass {}, so that it may preempt", higher->key.name),
                              groupWriters(situation), ranking(higher->key.name)));
}

} // namespace

Rewrite ranking(Name priorityClass) {
    const auto rank = [priorityClass](Value& spec) {
        if (priorityClass == spec["priorityClassName"].text()) return;
        spec.set("priorityClassName", textValue(priorityClass));
        spec.erase("priority");
        spec.erase("preemptionPolicy");
    };
    return [rank](Value& object) {
        if (object["kind"].text().ends_with("PodGroup") || object["apiVersion"].text().starts_with("batch.volcano.sh/"))
            rank(object.member("spec"));
        for (Value* spec : podSpecsOf(object)) rank(*spec);
    };
}

const api::PriorityClass* classAbove(const cluster::Cluster& cluster, std::int64_t priority) {
    const api::PriorityClass* lowest = nullptr;
    for (const api::PriorityClass* each : cluster.objects().all<api::PriorityClass>())
        if (each->value > priority && each->mayPreempt && !each->key.name.view().starts_with("system-") &&
            (!lowest || each->value < lowest->value))
            lowest = each;
    return lowest;
}

std::optional<int> valueMeantBy(Name priorityClass, std::vector<int> others) {
    constexpr int kStep = 1000, kHighest = 1'000'000'000;
    std::erase_if(others, [](int value) { return value > kHighest - kStep || value < kStep - kHighest; });
    others.push_back(0);
    for (const std::string_view word : split(priorityClass.view(), '-')) {
        if (isOneOf(word, "non not no less")) break;
        if (isOneOf(word, "high highest urgent critical important prod production"))
            return std::ranges::max(others) + kStep;
        if (isOneOf(word, "low lowest idle spot preemptible scavenger")) return std::ranges::min(others) - 1;
    }
    return std::nullopt;
}

void ofPreemption(Situation& situation) {
    if (!situation.pod) return;
    const Waiter waiter = situation.waiter();
    if (const std::optional<NoPreemption> found = noPreemptionOf(waiter)) {
        situation.progress += fmt::format("{} {}", static_cast<int>(found->ground), found->setting);
        allowEviction(situation, *found);
    }
    outrankHolders(situation, waiter);
}

} // namespace stowage::analysis::remedies
