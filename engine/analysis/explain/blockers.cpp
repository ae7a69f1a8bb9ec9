#include "engine/analysis/explain/blockers.hpp"

#include "engine/analysis/chain/link.hpp"
#include "engine/api/names.hpp"
#include "engine/controllers/api_server/node_groups.hpp"
#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/scheduler.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

#include <fmt/ranges.h>

namespace stowage::analysis {
namespace {

using api::Plugin;
using cluster::Cause;
using cluster::Rejection;

constexpr auto kLastFilter = static_cast<std::size_t>(Plugin::NodeDeclaredFeatures);

/// A filter names only the first taint, or the first label, that is in the way.
void addAll(cluster::Verdict& blockers, const Rejection& first, const cluster::Node& node,
            const cluster::PodShape& shape) {
    const auto add = [&blockers](const Rejection& rejection) {
        if (std::ranges::count(blockers, rejection) == 0) blockers.push_back(rejection);
    };
    if (first.cause != Cause::UntoleratedTaint) add(first);
    for (const cluster::TimedTaint& timed : node.taints)
        if (first.cause == Cause::UntoleratedTaint && timed.taint.barsPlacement() &&
            !tolerates(shape.tolerations, timed.taint) &&
            !(node.cordoned && timed.taint.key == api::names::kUnschedulableTaint && !blockers.empty()))
            add({Cause::UntoleratedTaint, Name(toString(timed.taint))});
    for (const auto& [key, value] : shape.nodeSelector)
        if (first.cause == Cause::NodeAffinity && !node.labels().includes({{key, value}}))
            add({Cause::NodeAffinity, key});
}

double distanceOf(const cluster::Cluster& cluster, const cluster::Node& node, const Rejection& rejection) {
    const double lack = rejection.wanted > 0 ? 1 - static_cast<double>(std::max<std::int64_t>(rejection.found, 0)) /
                                                       static_cast<double>(rejection.wanted)
                                             : 0;
    if (rejection.cause == Cause::Insufficient)
        return lack + (node.allocatable[rejection.subject] == 0 ? kHardwareDistance
                       : rejection.preemptionMayHelp            ? 1
                                                                : 8);
    if (rejection.cause == Cause::DevicesUnavailable)
        return lack + (node.pools.empty() && cluster.sharedPools().empty() ? kHardwareDistance : 1);
    if (rejection.cause == Cause::CardsUnregistered) return kHardwareDistance + 1;
    if (rejection.stage() == cluster::Stage::Cards && isForWantOfRoom(rejection)) return 1 + lack;
    if (rejection.cause == Cause::CardsTooFew || rejection.cause == Cause::CardsTooSmall) return 8 + lack;
    return kRuleDistance;
}

std::string nameOfHolder(const cluster::Cluster& cluster, const cluster::Pod& pod) {
    return titleOf(cluster[pod.root].object->key);
}

/// The least holder that would make up the lack by itself, a DaemonSet before others; or else the greatest few.
std::string describeHolders(const cluster::Cluster& cluster, const cluster::Node& node, std::int64_t lack,
                            const std::function<std::int64_t(const cluster::Pod&)>& heldBy) {
    std::map<std::pair<std::string, bool>, std::int64_t> totals; ///< By name, and whether it is a DaemonSet.
    for (const cluster::PodId id : node.pods)
        if (const std::int64_t held = heldBy(cluster[id]); held > 0 && cluster[id].root)
            totals[{nameOfHolder(cluster, cluster[id]), cluster[cluster[id].root].object->key.kind == "DaemonSet"}] +=
                held;
    if (totals.empty()) return {};
    std::vector<std::pair<std::pair<std::string, bool>, std::int64_t>> holders(totals.begin(), totals.end());
    std::ranges::stable_sort(holders, {}, [lack](const auto& holder) {
        const bool isEnough = holder.second >= lack;
        return std::tuple(!isEnough, !(isEnough && holder.first.second), isEnough ? holder.second : -holder.second);
    });
    std::size_t needed = 0;
    for (std::int64_t sum = 0; needed < holders.size() && sum < lack; ++needed) sum += holders[needed].second;
    if (needed <= 1) return fmt::format(", which {} holds", holders[0].first.first);
    return fmt::format(", which {} and {} hold", holders[0].first.first,
                       needed == 2 ? holders[1].first.first : countOf(static_cast<std::int64_t>(needed) - 1, "other"));
}

/// `amount` and `holders` are set only where it is a matter of so much more.
struct Lack {
    std::string words;
    std::string amount;
    std::string holders;
};

Lack deviceLackOf(const cluster::Cluster& cluster, const cluster::Node& node, const Rejection& rejection) {
    const auto* deviceClass = cluster.objects().find<api::DeviceClass>(rejection.subject);
    placement::SelectorAnswers answers(false);
    const auto isOfClass = [&](cluster::DeviceId device) {
        const cluster::Offer* offer = cluster.inventory().offerOf(device);
        return offer && deviceClass && answers.allMatch(deviceClass->selectors, *offer->spec);
    };
    const std::int64_t lack = rejection.wanted - rejection.found;
    const std::string holders = describeHolders(cluster, node, lack, [&](const cluster::Pod& pod) {
        std::int64_t held = 0;
        for (const cluster::Holding& holding : pod.holdings)
            held += std::ranges::count_if(holding.allocation->devices, isOfClass, &cluster::AllocatedDevice::device);
        return held;
    });
    const auto failed = std::ranges::count_if(cluster[node.host].units, [&](cluster::DeviceId device) {
        return cluster[device].barred && isOfClass(device);
    });
    if (holders.empty() && failed == 0) return {describe(rejection)};
    return {{},
            fmt::format("{} of {}", countOf(lack, "device"), rejection.subject),
            failed == 0 ? holders : fmt::format(", and has {} out of order", failed)};
}

Lack lackOf(const cluster::Cluster& cluster, const cluster::Pod& pod, const cluster::Node& node,
            const Rejection& rejection) {
    if (rejection.cause == Cause::DevicesUnavailable && rejection.wanted > rejection.found)
        return deviceLackOf(cluster, node, rejection);
    if (rejection.cause != Cause::Insufficient) return {describe(rejection)};
    const Name resource = rejection.subject;
    const std::int64_t whole = node.allocatable[resource], lack = rejection.wanted - rejection.found;
    if (whole == 0) return {fmt::format("offers no {}", resource)};
    if (rejection.wanted > whole)
        return {fmt::format("has {} {} in all, and the pod needs {}", cluster::describeAmount(resource, whole),
                            resource, cluster::describeAmount(resource, rejection.wanted))};
    const bool isPartOfACore = resource == api::names::kCpu && lack < 1000;
    const auto heldBy = [&](const cluster::Pod& other) {
        return other.id == pod.id ? 0 : other.shape->requests[resource];
    };
    return {{},
            fmt::format("{} {}", isPartOfACore ? fmt::format("{}m", lack) : cluster::describeAmount(resource, lack),
                        resource),
            describeHolders(cluster, node, lack, heldBy)};
}

} // namespace

const Rejection* Prospect::find(Cause cause) const {
    const auto found = std::ranges::find(blockers, cause, &Rejection::cause);
    return found == blockers.end() ? nullptr : &*found;
}

BlockerSurvey::BlockerSurvey(const controllers::World& world, cluster::Cluster& cluster, cluster::PodId pod)
    : m_cluster(cluster), m_pod(pod), m_rules(rulesFor(world, cluster[pod])) {}

placement::Attempt& BlockerSurvey::attemptFrom(std::size_t plugin) {
    Stage& stage = m_stages[plugin];
    if (!stage.attempt) {
        stage.profile = m_rules.profile;
        std::fill_n(stage.profile.enabled.values.begin(), plugin, false);
        placement::Rules rules(stage.profile, m_rules.ownFilter);
        rules.extender = m_rules.extender;
        stage.attempt.emplace(m_kernel, m_cluster, m_pod, rules);
    }
    return *stage.attempt;
}

Prospect BlockerSurvey::prospectOf(cluster::NodeId id) {
    Prospect prospect{id};
    const cluster::Node& node = m_cluster[id];
    // One more time than there are filters, for the scheduler's own.
    for (std::size_t plugin = 0; plugin <= kLastFilter + 1;) {
        const cluster::Verdict* verdict = attemptFrom(plugin).filter(id);
        if (!verdict) break;
        for (const Rejection& rejection : *verdict) addAll(prospect.blockers, rejection, node, *m_cluster[m_pod].shape);
        plugin = std::max(plugin, static_cast<std::size_t>(rowOf(verdict->back().cause).plugin)) + 1;
    }
    for (const Rejection& rejection : prospect.blockers) prospect.distance += distanceOf(m_cluster, node, rejection);
    return prospect;
}

std::vector<Prospect> blockedServersOf(const controllers::World& world, cluster::PodId pod) {
    if (!pod || world.cluster[pod].phase != api::Phase::Pending || world.cluster[pod].node ||
        !controllers::hasAllItsClaims(world.cluster[pod]))
        return {};
    cluster::Cluster scratch = world.cluster;
    BlockerSurvey survey(world, scratch, pod);
    if (survey.attempt().refusal()) return {};
    std::vector<cluster::NodeId> nodes = world.cluster.nodeOrder();
    std::ranges::sort(nodes);
    std::vector<Prospect> blocked;
    for (const cluster::NodeId node : nodes)
        if (Prospect prospect = survey.prospectOf(node); !prospect.blockers.empty())
            blocked.push_back(std::move(prospect));
    sortByDistance(blocked);
    return blocked;
}

void sortByDistance(std::vector<Prospect>& prospects) {
    std::ranges::stable_sort(prospects, {}, &Prospect::distance);
}

bool isForWantOfRoom(const Rejection& rejection) {
    return rowOf(rejection.cause).clearedBy == cluster::ClearedBy::PodsLeaving &&
           ((rejection.cause != Cause::Insufficient && rejection.cause != Cause::NoCardHasRoom) ||
            rejection.preemptionMayHelp);
}

bool isConditionTaint(Name key) {
    return key.view().starts_with("node.kubernetes.io/") || key == api::names::kUnhealthyTaint ||
           key == controllers::kAutoscalerTaint || key == controllers::kKarpenterTaint ||
           manifest::health::isHealthTaint(key);
}

std::string describeMiss(const cluster::Cluster& cluster, cluster::PodId pod, const Prospect& prospect) {
    std::vector<Lack> lacks;
    for (const Rejection& rejection : prospect.blockers) {
        const Lack lack = lackOf(cluster, cluster[pod], cluster[prospect.node], rejection);
        if (!lacks.empty() && lack.words.empty() && lacks.back().words.empty() && lacks.back().holders == lack.holders)
            lacks.back().amount += " and " + lack.amount;
        else
            lacks.push_back(lack);
    }
    std::vector<std::string> parts;
    for (const Lack& lack : lacks)
        parts.push_back(lack.words.empty() ? "is short by " + lack.amount + lack.holders : lack.words);
    return fmt::to_string(fmt::join(parts, "; and "));
}

} // namespace stowage::analysis
