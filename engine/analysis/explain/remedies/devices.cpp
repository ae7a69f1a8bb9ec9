#include "engine/analysis/explain/remedies/devices.hpp"

#include "engine/controllers/api_server/pods.hpp"

#include <algorithm>

namespace stowage::analysis::remedies {
namespace {

using Obstacle = placement::Screening::Obstacle;

/// Each distinct device within reach of the nearest nodes.
std::vector<const cluster::Offer*> offersNear(const Situation& situation) {
    constexpr std::size_t kMostNodes = 16;
    std::vector<const Prospect*> prospects = situation.nearestKinds();
    for (const Prospect& each : std::span(situation.servers).first(std::min(situation.servers.size(), kMostNodes)))
        prospects.push_back(&each);
    std::vector<const cluster::Offer*> offers;
    std::set<cluster::DeviceId> seen;
    for (const Prospect* prospect : prospects)
        for (const cluster::Offer* offer :
             placement::reachableDevices(situation.cluster, situation.cluster[prospect->node]).offers)
            if (seen.insert(offer->device).second) offers.push_back(offer);
    return offers;
}

void liftTaint(Situation& situation, const WantedClaim& claimed, const api::DeviceOption& option,
               const api::Taint& taint) {
    if (isConditionTaint(taint.key)) return;
    for (const api::DeviceTaintRule* rule : situation.cluster.objects().all<api::DeviceTaintRule>())
        if (rule->taint == taint)
            situation.propose(plainStep(
                FixKind::Repair,
                fmt::format("delete the DeviceTaintRule {}, once its devices are fit for use", rule->key.name),
                [at = situation.actAt, version = rule->apiVersion, name = rule->key.name](Draft& draft) {
                    draft.act(at, "delete",
                              Value::map({{"apiVersion", textValue(version)},
                                          {"kind", textValue("DeviceTaintRule")},
                                          {"namespace", textValue("")},
                                          {"name", textValue(name)}}));
                }));
    situation.propose(claimed.onOption(
        FixKind::Widen, fmt::format("tolerate the device taint {} in {}", toString(taint), claimed.title()), option,
        [key = taint.key](Value& request) {
            request.member("tolerations")
                .append(Value::map({{"key", textValue(key)}, {"operator", textValue("Exists")}}));
        }));
}

void askForLess(Situation& situation, const WantedClaim& claimed, const api::DeviceOption& option,
                const std::vector<const cluster::Offer*>& tooSmall) {
    Proposal steps;
    for (const api::ResourceList::Entry& asked : option.capacity) {
        Quantity most;
        for (const cluster::Offer* offer : tooSmall) {
            for (const api::DeviceCapacity& capacity : offer->spec->capacities) {
                if (capacity.name != asked.first) continue;
                const bool isCapped = capacity.validRange && capacity.validRange->max;
                most = std::max(most, isCapped                       ? *capacity.validRange->max
                                      : capacity.validValues.empty() ? capacity.value
                                                                     : capacity.validValues.back());
            }
        }
        if (most.sign() > 0 && most < asked.second)
            steps.push_back(claimed.onOption(
                FixKind::Shrink,
                fmt::format("ask for {} {} in place of {}, which no device gives", most.toString(), asked.first,
                            asked.second.toString()),
                option, [name = asked.first, most](Value& request) {
                    request.member("capacity").member("requests").set(name.view(), textValue(most.toString()));
                }));
    }
    situation.propose(std::move(steps));
}

int devicesHeldOf(const cluster::Cluster& cluster, const cluster::Pod& pod, Name deviceClass) {
    std::int64_t held = 0;
    for (const cluster::ClaimId claim : pod.claims) {
        if (!claim) continue;
        for (const api::DeviceRequest& request : cluster[claim].spec->requests)
            if (const api::DeviceOption& own = request.options.front();
                own.deviceClass == deviceClass && !own.adminAccess)
                held += own.count;
    }
    return static_cast<int>(held);
}

} // namespace

Step WantedClaim::onOption(FixKind kind, std::string description, const api::DeviceOption& option,
                           Rewrite rewrite) const {
    return editing(kind, std::move(description), {key},
                   [name = option.name, rewrite = std::move(rewrite)](Value& object) {
                       forEachMap(object, [&](Value& devices) {
                           if (devices.key() != "devices") return;
                           for (Value& request : itemsOf(devices, "requests")) {
                               const std::string own = request["name"].text();
                               if (name == own) rewrite(request.find("exactly") ? *request.find("exactly") : request);
                               for (Value& alternative : itemsOf(request, "firstAvailable"))
                                   if (name == own + "/" + alternative["name"].text()) rewrite(alternative);
                           }
                       });
                   });
}

int suitableDevices(const cluster::Cluster& cluster, placement::SelectorAnswers& answers, const cluster::Node& node,
                    const api::DeviceOption& option) {
    const auto* deviceClass = cluster.objects().find<api::DeviceClass>(option.deviceClass);
    return static_cast<int>(
        std::ranges::count_if(placement::reachableDevices(cluster, node).offers, [&](const cluster::Offer* offer) {
            return deviceClass && answers.allMatch(deviceClass->selectors, *offer->spec) &&
                   answers.allMatch(option.selectors, *offer->spec);
        }));
}

void meetOption(Situation& situation, const WantedClaim& claimed, const api::DeviceOption& option,
                const api::DeviceClass& deviceClass) {
    placement::SelectorAnswers answers(false);
    const std::vector<const cluster::Offer*> offers = offersNear(situation);
    std::set<api::Taint> taints;
    std::vector<const cluster::Offer*> tooSmall;
    for (const cluster::Offer* offer : offers) {
        const placement::Screening screening = screenDevice(situation.cluster, answers, option, deviceClass, *offer);
        if (screening.obstacle == Obstacle::Tainted)
            taints.insert(situation.cluster[offer->device].taints[screening.index].taint);
        if (screening.obstacle == Obstacle::TooSmall) tooSmall.push_back(offer);
    }
    for (const api::Taint& taint : taints) liftTaint(situation, claimed, option, taint);
    askForLess(situation, claimed, option, tooSmall);

    std::vector<const api::Device*> all, ofClass;
    for (const cluster::Offer* offer : offers) {
        all.push_back(offer->spec);
        if (answers.allMatch(deviceClass.selectors, *offer->spec)) ofClass.push_back(offer->spec);
    }
    for (const api::SelectorPtr& selector : deviceClass.selectors)
        mendSelector(situation, deviceClass.key, *selector, all);
    for (const api::SelectorPtr& selector : option.selectors) mendSelector(situation, claimed.key, *selector, ofClass);

    if (option.all)
        situation.propose(claimed.onOption(FixKind::Shrink,
                                           fmt::format("ask for one device in {}, not for all", claimed.title()),
                                           option, setting("allocationMode", textValue("ExactCount"))));
    int most = 0;
    for (const cluster::NodeId id : situation.cluster.nodeOrder()) {
        if (most >= option.count) break;
        const cluster::Node& node = situation.cluster[id];
        int suitable = suitableDevices(situation.cluster, answers, node, option);
        for (const cluster::PodId pod : node.pods)
            if (!situation.cluster[pod].root || controllers::belongsToNode(situation.cluster, situation.cluster[pod]))
                suitable -= devicesHeldOf(situation.cluster, situation.cluster[pod], option.deviceClass);
        most = std::max(most, suitable);
    }
    if (most > 0 && most < option.count)
        situation.propose(claimed.onOption(FixKind::Shrink,
                                           fmt::format("ask for {} of {} in place of {}, which no server can spare",
                                                       most, option.deviceClass, option.count),
                                           option, setting("count", Value::number(most))));
}

void loosenConstraints(Situation& situation, const WantedClaim& claimed) {
    for (std::size_t i = 0; i < claimed.spec->constraints.size(); ++i) {
        const cel::QualifiedName attribute = claimed.spec->constraints[i].attribute;
        const std::string name = fmt::format("{}/{}", attribute.domain, attribute.id);
        situation.propose(editing(
            FixKind::Widen, fmt::format("drop the constraint on {} from {}", attribute.id, claimed.title()),
            {claimed.key}, [name](Value& object) {
                forEachMap(object, [&name](Value& map) {
                    eraseItems(map, "constraints", [&name](const Value& each) {
                        return each["matchAttribute"].text() == name || each["distinctAttribute"].text() == name;
                    });
                });
            }));
    }
}

} // namespace stowage::analysis::remedies
