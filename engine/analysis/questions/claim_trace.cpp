#include "engine/analysis/questions/devices.hpp"
#include "engine/controllers/scheduler.hpp"
#include "engine/core/text.hpp"
#include "engine/placement/devices/search.hpp"
#include "engine/placement/diagnosis.hpp"
#include "engine/simulation/simulation.hpp"

#include <algorithm>

#include <fmt/ranges.h>

namespace stowage::analysis {
namespace {

using Obstacle = placement::Screening::Obstacle;
using Outcome = DeviceAnswer::Outcome;

std::string describe(const api::DeviceConstraint& constraint) {
    return fmt::format("{} {}/{}{}", constraint.distinct ? "distinctAttribute" : "matchAttribute",
                       constraint.attribute.domain, constraint.attribute.id,
                       constraint.requests.empty() ? ""
                                                   : fmt::format(" over {}", fmt::join(constraint.requests, ", ")));
}

bool binds(const api::DeviceConstraint& constraint, Name option) {
    const Name request(option.view().substr(0, option.view().find('/')));
    return constraint.requests.empty() ||
           std::ranges::any_of(constraint.requests, [&](Name name) { return name == option || name == request; });
}

/// One claim against the devices of one server, with the claim's own allocation taken back.
class ClaimTracer {
public:
    ClaimTracer(const cluster::Cluster& cluster, const cluster::Node& node, const api::ClaimSpec& spec,
                const cluster::Allocation* chosen)
        : m_cluster(cluster), m_spec(spec), m_chosen(chosen),
          m_offers(placement::reachableDevices(cluster, node).offers) {}

    std::vector<RequestTrace> trace() {
        std::vector<RequestTrace> traces;
        for (const api::DeviceRequest& request : m_spec.requests)
            for (const api::DeviceOption& option : request.options) traces.push_back(trace(option));
        return traces;
    }

private:
    RequestTrace trace(const api::DeviceOption& option) {
        RequestTrace result{option.name, option.deviceClass,
                            option.all ? "all devices" : countOf(option.count, "device")};
        for (const auto& [name, amount] : option.capacity)
            result.wanted += fmt::format(", {} of {}", amount.toString(), name);
        const auto* deviceClass = m_cluster.objects().find<api::DeviceClass>(option.deviceClass);
        if (!deviceClass) return result;
        for (const auto* selectors : {&deviceClass->selectors, &option.selectors})
            for (const api::SelectorPtr& selector : *selectors) result.selectors.push_back(selector->expression());
        for (const cluster::Offer* offer : m_offers) result.devices.push_back(answer(option, *deviceClass, *offer));
        return result;
    }

    DeviceAnswer answer(const api::DeviceOption& option, const api::DeviceClass& deviceClass,
                        const cluster::Offer& offer) {
        DeviceAnswer result{offer.spec->facts.driver, offer.spec->name, Outcome::Chosen};
        const auto isThis = [&](const cluster::AllocatedDevice& held) {
            return held.device == offer.device && held.request == option.name;
        };
        if (m_chosen && std::ranges::any_of(m_chosen->devices, isThis)) return result;
        // As if it asked for all, so that a selector that does not want the device speaks before its holder does.
        api::DeviceOption thorough = option;
        thorough.all = true;
        result.why =
            obstacle(screenDevice(m_cluster, m_answers, thorough, deviceClass, offer), option, deviceClass, offer);
        for (const api::DeviceConstraint& constraint : m_spec.constraints)
            if (result.why.empty() && binds(constraint, option.name) && !hasCompany(constraint, option, *offer.spec))
                result.why = (offer.spec->attribute(constraint.attribute) ? "fails " : "lacks the attribute of ") +
                             describe(constraint);
        result.outcome = result.why.empty() ? Outcome::Suitable : Outcome::TurnedAway;
        return result;
    }

    std::string obstacle(const placement::Screening& screening, const api::DeviceOption& option,
                         const api::DeviceClass& deviceClass, const cluster::Offer& offer) const {
        const cluster::Device& device = m_cluster[offer.device];
        const std::string verdict = screening.error.empty() ? "is false" : "fails: " + screening.error;
        const int index = screening.index;
        switch (screening.obstacle) {
        case Obstacle::None: break;
        case Obstacle::Failed: return "has failed";
        case Obstacle::GateOff: return "needs a feature gate that is off";
        case Obstacle::InUse:
            return fmt::format("held by the claim {}/{}", m_cluster[device.claims[0]].ns,
                               m_cluster[device.claims[0]].name);
        case Obstacle::ClassSelector:
            return fmt::format("the class's selector {}: {}", verdict, deviceClass.selectors[index]->expression());
        case Obstacle::RequestSelector:
            return fmt::format("the request's selector {}: {}", verdict, option.selectors[index]->expression());
        case Obstacle::TooSmall:
            return index < 0 ? "lacks a capacity that is asked for"
                             : fmt::format("cannot give that much {}", offer.spec->capacities[index].name);
        case Obstacle::CapacityTaken: {
            const api::DeviceCapacity& capacity = offer.spec->capacities[index];
            return fmt::format("has only {} of {} left",
                               (capacity.value - device.consumed.amountOf(capacity.name)).toString(), capacity.name);
        }
        case Obstacle::CountersTaken:
            return fmt::format("overlaps a held partition in {}", m_cluster[device.pool].offering->counterNames[index]);
        case Obstacle::Tainted: return fmt::format("has the taint {}", toString(device.taints[index].taint));
        }
        return {};
    }

    /// Whether the device meets the constraint with those chosen, or if none are, could with those that are free.
    bool hasCompany(const api::DeviceConstraint& constraint, const api::DeviceOption& own, const api::Device& device) {
        std::vector<const api::Device*> others;
        for (const cluster::AllocatedDevice& held :
             m_chosen ? m_chosen->devices : std::vector<cluster::AllocatedDevice>())
            if (const cluster::Offer* offer = m_cluster.inventory().offerOf(held.device);
                offer && binds(constraint, held.request))
                others.push_back(offer->spec);
        if (!placement::meetsConstraint(constraint, device, others)) return false;
        return m_chosen || std::ranges::all_of(m_spec.requests, [&](const api::DeviceRequest& request) {
                   return std::ranges::any_of(request.options, [&](const api::DeviceOption& option) {
                       const std::int64_t wanted = option.count - (&option == &own ? 1 : 0);
                       return !binds(constraint, option.name) || partnersFor(constraint, option, device) >= wanted;
                   });
               });
    }

    std::int64_t partnersFor(const api::DeviceConstraint& constraint, const api::DeviceOption& option,
                             const api::Device& device) {
        const auto* deviceClass = m_cluster.objects().find<api::DeviceClass>(option.deviceClass);
        const std::array company{&device};
        return std::ranges::count_if(m_offers, [&](const cluster::Offer* offer) {
            return deviceClass && offer->spec != &device &&
                   placement::meetsConstraint(constraint, *offer->spec, company) &&
                   screenDevice(m_cluster, m_answers, option, *deviceClass, *offer).obstacle == Obstacle::None;
        });
    }

    const cluster::Cluster& m_cluster;
    const api::ClaimSpec& m_spec;
    const cluster::Allocation* m_chosen;
    std::vector<const cluster::Offer*> m_offers;
    placement::SelectorAnswers m_answers{false};
};

cluster::NodeId closestNode(const controllers::World& world, cluster::Cluster& cluster, const cluster::Pod& pod) {
    if (pod.node || cluster.nodeOrder().empty()) return pod.node;
    placement::Kernel kernel;
    placement::Attempt attempt(kernel, cluster, pod.id, rulesFor(world, pod));
    const cluster::NodeId closest = diagnose(attempt, cluster.nodeOrder()).closestNode;
    return closest ? closest : cluster.nodeOrder().front();
}

} // namespace

std::vector<ClaimTrace> traceClaims(const simulation::Simulation& simulation, api::NamespacedName name, Name server) {
    const cluster::PodId id = simulation.cluster().findPod(name);
    if (!id || simulation.cluster()[id].claims.empty() || simulation.cluster()[id].ended()) return {};
    cluster::Cluster cluster = simulation.cluster();
    const cluster::Pod& pod = cluster[id];
    const cluster::NodeId node =
        server.empty() ? closestNode(simulation.world(), cluster, pod) : cluster.findNode(server);

    std::vector<ClaimTrace> traces;
    for (std::size_t i = 0; i < pod.claims.size(); ++i) {
        const api::ClaimReference& reference = pod.spec->claims[i];
        ClaimTrace& trace = traces.emplace_back(ClaimTrace{reference.name, reference.claimTemplate, reference.claim});
        if (!pod.claims[i] || !node) continue;
        const cluster::Claim& claim = cluster[pod.claims[i]];
        const std::shared_ptr<const cluster::Allocation> chosen = claim.allocation;
        trace.claim = claim.name;
        trace.server = cluster[node].name;
        for (const api::DeviceConstraint& constraint : claim.spec->constraints)
            trace.constraints.push_back(describe(constraint));
        cluster::Transaction trial(cluster);
        trial.allocate(pod.claims[i], nullptr);
        trace.requests = ClaimTracer(cluster, cluster[node], *claim.spec, chosen.get()).trace();
    }
    return traces;
}

} // namespace stowage::analysis
