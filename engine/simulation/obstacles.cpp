#include "engine/simulation/obstacles.hpp"

#include "engine/cluster/gpu_use.hpp"
#include "engine/cluster/group_tree.hpp"
#include "engine/cluster/shared_cards.hpp"
#include "engine/controllers/scheduler.hpp"
#include "engine/core/text.hpp"
#include "engine/placement/devices/extended_resources.hpp"
#include "engine/placement/filters/node_fit.hpp"

#include <algorithm>

namespace stowage::simulation {
namespace {

using cluster::Rejection;
using Servers = std::vector<std::pair<const cluster::Node*, Rejection>>;

bool comesFromDra(const placement::Question& question, Name resource) {
    return question.profile.servesCountsByDra && placement::classServing(question.cluster, resource);
}

bool isLargeEnough(const cluster::Node& node, const placement::Question& question) {
    return std::ranges::all_of(question.shape().requests, [&](const cluster::Amounts::Entry& request) {
        return node.allocatable[request.first] == 0 || request.second <= node.allocatable[request.first] ||
               placement::isIgnored(question.profile, request.first);
    });
}

/// By the rule that closes most of them.
cluster::RuledOut ruledOut(const placement::Question& question, const Servers& servers) {
    std::map<std::tuple<bool, cluster::Cause, Name>, std::vector<const cluster::Node*>> byRule;
    for (const auto& [node, rule] : servers) {
        const bool isDown = rule.cause == cluster::Cause::UntoleratedTaint && (node->failedAt || !node->ready);
        byRule[{isDown, rule.cause, isDown ? Name() : rule.subject}].push_back(node);
    }
    const auto& [rule, nodes] =
        *std::ranges::max_element(byRule, {}, [](const auto& entry) { return entry.second.size(); });
    const auto [isDown, cause, subject] = rule;
    cluster::RuledOut reason{.rule = {cause, subject}, .isDown = isDown};
    if (nodes.size() == 1 && (isDown || cause == cluster::Cause::Cordoned)) reason.server = nodes.front()->name;
    if (cause == cluster::Cause::NodeAffinity) reason.value = question.shape().nodeSelector.valueOf(subject);
    const api::Labels label{{subject, reason.value}};
    reason.isOnNoServer =
        !reason.value.empty() && std::ranges::none_of(question.cluster.nodeOrder(), [&](cluster::NodeId id) {
            return question.cluster[id].labels().includes(label);
        });
    return reason;
}

} // namespace

cluster::ConditionPtr Obstacles::behind(const cluster::ConditionPtr& why, cluster::PodId id) {
    if (why->as<cluster::UnknownScheduler>() && !why->reading && id) return readingOf(why, id);
    if (const auto* gang = why->as<cluster::GangShort>(); gang && id && m_cluster[id].group) {
        const auto [known, isNew] = m_gangs.try_emplace({why.get(), m_cluster[id].group}, why);
        if (const Found found = isNew ? tooFewDevices(*gang, m_cluster[id].group) : std::nullopt)
            known->second = cluster::share({why->waitingOn, why->reason, why->message, *found, why->by});
        return known->second;
    }
    const auto* misfit = why->as<cluster::NoNodeFits>();
    if (!id || !misfit || !misfit->closest || why->waitingOn != cluster::WaitingOn::Scheduler ||
        misfit->closest->cause == cluster::Cause::Error || misfit->closest->cause == cluster::Cause::NotNamed)
        return why;
    const cluster::Pod& pod = m_cluster[id];
    std::vector<const api::ClaimSpec*> claims;
    for (const cluster::ClaimId claim : pod.claims)
        if (claim) claims.push_back(m_cluster[claim].spec.get());
    const auto [known, isNew] = m_found.try_emplace({pod.shape.get(), std::move(claims)});
    Found& found = known->second;
    if (isNew) {
        const placement::Question question{m_cluster, pod, rulesFor(m_world, pod).profile};
        found = unofferedResource(question);
        if (!found) found = unmatchedSelector(question);
        if (!found) found = closedServers(question);
    }
    if (!found) return why;
    cluster::ConditionPtr& deeper = m_conditions[{why.get(), &found}];
    if (!deeper) deeper = cluster::share({why->waitingOn, why->reason, why->message, *found, why->by});
    return deeper;
}

cluster::ConditionPtr Obstacles::readingOf(const cluster::ConditionPtr& why, cluster::PodId id) {
    if (!m_reader) m_reader.emplace(m_world);
    cluster::Condition read = *why;
    if (const cluster::ConditionPtr misfit = m_reader->misfitOf(id)) read.cause = behind(misfit, id)->cause;
    read.reading = {m_cluster[id].shape->schedulerName, gistOf(why->message, m_cluster, m_cluster[id])};
    return cluster::share(std::move(read));
}

Obstacles::Found Obstacles::unofferedResource(const placement::Question& question) {
    // An autoscaler may have it in a pool that is empty.
    if (!m_world.nodeGroups.empty() && m_world.lastLook) return std::nullopt;
    for (const auto& [resource, amount] : question.shape().requests) {
        if (!api::isExtendedResource(resource) || comesFromDra(question, resource) ||
            placement::isIgnored(question.profile, resource))
            continue;
        if (!m_offered) {
            m_offered.emplace();
            for (const cluster::NodeId node : m_cluster.nodeOrder())
                for (const api::ResourceList* list :
                     {&m_cluster[node].object->capacity, &m_cluster[node].object->allocatable})
                    for (const auto& [name, quantity] : *list)
                        if (quantity.sign() > 0 && !m_offered->contains(name) && api::isExtendedResource(name))
                            m_offered->insert(name);
        }
        if (m_offered->contains(resource)) continue;
        std::vector<std::string_view> names;
        for (const Name name : *m_offered) names.push_back(name.view());
        // A name that only begins with another, as `nvidia.com/gpumem` does, is no misspelling of it.
        const std::string_view nearest = nearestWord(resource.view(), names);
        return cluster::ResourceNotOffered{resource,
                                           resource.view().size() <= nearest.size() + 1 ? Name(nearest) : Name(),
                                           {m_offered->begin(), m_offered->end()}};
    }
    return std::nullopt;
}

bool Obstacles::anyDeviceMeets(const api::DeviceOption& option) {
    const auto* deviceClass = m_cluster.objects().find<api::DeviceClass>(option.deviceClass);
    const auto meets = [&](const cluster::Offer& offer) {
        return m_answers.allMatch(deviceClass->selectors, *offer.spec) &&
               m_answers.allMatch(option.selectors, *offer.spec);
    };
    return deviceClass && std::ranges::any_of(m_cluster.inventory().pools(), [&meets](const cluster::Pool& pool) {
               return pool.offering && std::ranges::any_of(pool.offering->offers, meets);
           });
}

Obstacles::Found Obstacles::unmatchedSelector(const placement::Question& question) {
    for (const cluster::ClaimId claim : question.pod.claims) {
        if (!claim || m_cluster[claim].allocation || !question.runs(api::Plugin::DynamicResources)) continue;
        for (const api::DeviceRequest& request : m_cluster[claim].spec->requests) {
            const api::DeviceOption& last = request.options.back();
            if (last.selectors.empty() ||
                std::ranges::any_of(request.options, [this](const auto& option) { return anyDeviceMeets(option); }) ||
                !anyDeviceMeets({.deviceClass = last.deviceClass}))
                continue;
            cluster::NoDeviceMatches reason{last.deviceClass};
            for (const api::SelectorPtr& selector : last.selectors) reason.selectors.push_back(selector->expression());
            return reason;
        }
    }
    return std::nullopt;
}

int Obstacles::freeDevicesFor(const api::DeviceOption& option) {
    const auto [known, isNew] = m_freeDevices.try_emplace(&option, 0);
    const auto* deviceClass = m_cluster.objects().find<api::DeviceClass>(option.deviceClass);
    if (!isNew || !deviceClass) return known->second;
    for (const cluster::Pool& pool : m_cluster.inventory().pools()) {
        for (const cluster::Offer& offer : pool.offering ? pool.offering->offers : std::span<const cluster::Offer>()) {
            if (!m_answers.allMatch(deviceClass->selectors, *offer.spec) ||
                !m_answers.allMatch(option.selectors, *offer.spec))
                continue;
            // A lack of GPUs is one of room, and a device that can be shared has no count.
            if (topology::isGpuDriver(pool.driver) || offer.spec->shareable())
                return known->second = std::numeric_limits<int>::max();
            known->second += m_cluster[offer.device].claims.empty() ? 1 : 0;
        }
    }
    return known->second;
}

Obstacles::Found Obstacles::tooFewDevices(const cluster::GangShort& gang, cluster::GroupId group) {
    std::vector<cluster::PodId> pods = membersUnder(m_cluster, rootOf(m_cluster, group));
    std::erase_if(pods, [&](cluster::PodId id) {
        return m_cluster[id].node || (!gang.part.empty() && m_cluster[m_cluster[id].group].name != gang.part);
    });
    if (gang.countsGroups || pods.empty() || std::ssize(pods) < gang.quorum) return std::nullopt;
    const cluster::Pod& pod = m_cluster[pods.back()];
    for (std::size_t i = 0; i < pod.claims.size(); ++i) {
        if (!pod.claims[i] || m_cluster[pod.claims[i]].madeFor != pod.id) continue;
        for (const api::DeviceRequest& request : m_cluster[pod.claims[i]].spec->requests)
            if (const api::DeviceOption& option = request.options.front();
                request.options.size() == 1 && option.count == 1)
                if (const int free = freeDevicesFor(option); free > 0 && free == gang.fit)
                    return cluster::TooFewDevices{option.deviceClass, pod.spec->claims[i].claimTemplate, gang.part,
                                                  gang.quorum, free};
    }
    return std::nullopt;
}

bool Obstacles::hasItsHardware(const placement::Question& question, const cluster::Node& node) const {
    // Devices that span nodes are on no server.
    const bool hasDevices =
        !m_cluster.sharedPools().empty() ||
        (!node.pools.empty() && (m_cluster[node.host].layout->gpuCount > 0 || !wantsGpus(m_cluster, question.pod)));
    return (question.pod.claims.empty() || hasDevices) &&
           (!question.shape().cards.pick || hasHamiCards(m_cluster, node)) &&
           std::ranges::all_of(question.shape().requests, [&](const cluster::Amounts::Entry& request) {
               const Name resource = request.first;
               return node.allocatable[resource] > 0 || !api::isExtendedResource(resource) ||
                      (hasDevices && comesFromDra(question, resource)) ||
                      placement::isIgnored(question.profile, resource);
           });
}

Obstacles::Found Obstacles::closedServers(const placement::Question& question) const {
    std::vector<cluster::NodeId> named;
    for (const Name name : placement::namedNodes(question.shape()).value_or(std::vector<Name>()))
        if (const cluster::NodeId node = m_cluster.findNode(name)) named.push_back(node);
    // The taints of a server that it does not select are nothing to it.
    Servers unselected, barred;
    std::map<Name, std::int64_t> most;
    for (const cluster::NodeId id : named.empty() ? m_cluster.nodeOrder() : named) {
        const cluster::Node& node = m_cluster[id];
        if (!hasItsHardware(question, node)) continue;
        cluster::Verdict verdict = placement::checkOneFilter(api::Plugin::NodeAffinity, question, node);
        Servers& closed = verdict.empty() ? barred : unselected;
        for (const api::Plugin plugin : {api::Plugin::NodeUnschedulable, api::Plugin::TaintToleration})
            if (verdict.empty()) verdict = placement::checkOneFilter(plugin, question, node);
        if (!verdict.empty()) {
            closed.emplace_back(&node, verdict.front());
        } else if (isLargeEnough(node, question)) {
            return std::nullopt;
        } else {
            for (const auto& [resource, amount] : question.shape().requests)
                most[resource] = std::max(most[resource], node.allocatable[resource]);
        }
    }
    // A pod that wants no GPUs, and may use other servers, is rightly kept off those that have them.
    const bool sparesGpus = !most.empty() && !wantsGpus(m_cluster, question.pod);
    for (Servers large : {barred, unselected}) {
        std::erase_if(large, [&](const auto& server) {
            const cluster::Node& node = *server.first;
            return !isLargeEnough(node, question) || (sparesGpus && m_cluster[node.host].layout->gpuCount > 0);
        });
        if (!large.empty()) return ruledOut(question, large);
    }
    for (const auto& [resource, amount] : question.shape().requests)
        if (const auto own = most.find(resource); own != most.end() && own->second > 0 && own->second < amount)
            return cluster::LargerThanAnyServer{resource, amount, own->second};
    if (!most.empty() || (barred.empty() && unselected.empty())) return std::nullopt;
    return ruledOut(question, barred.empty() ? unselected : barred);
}

} // namespace stowage::simulation
