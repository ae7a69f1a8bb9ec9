#include "engine/controllers/scaling/sandbox.hpp"

#include "engine/api/names.hpp"
#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/scheduler.hpp"
#include "engine/placement/attempt.hpp"
#include "engine/placement/filters/node_fit.hpp"

#include <algorithm>

#include <fmt/ranges.h>

namespace stowage::controllers {

using cluster::NodeId;
using cluster::PodId;

std::vector<std::string> Ruling::reasons() const {
    if (refusal) return {refusal->message};
    std::vector<std::string> texts;
    for (const cluster::Rejection& rejection : verdict) texts.push_back(upstreamReason(rejection));
    return texts;
}

std::string Ruling::describe() const {
    if (refusal) return fmt::format("is never looked at ({})", refusal->message);
    std::vector<std::string> texts;
    for (const cluster::Rejection& rejection : verdict) texts.push_back(cluster::describe(rejection));
    return fmt::format("{}", fmt::join(texts, ", and "));
}

static const api::SchedulerProfile& profileOfSandbox(const api::Autoscaling& settings, Sandbox::Sight sight) {
    static const auto kProfiles = [] {
        std::array<api::SchedulerProfile, 2> profiles;
        profiles[0].enabled[api::Plugin::DynamicResources] = false;
        profiles[1].enabled[api::Plugin::DynamicResources] = true;
        return profiles;
    }();
    return kProfiles[sight == Sandbox::Sight::Truth || settings.model == api::Autoscaling::Model::Karpenter ||
                             settings.draAware
                         ? 1
                         : 0];
}

Sandbox::Sandbox(const World& world, Sight sight, const std::set<Name>& givenUp, SandboxMemory* memory)
    : m_world(&world), m_sight(sight), m_cluster(world.settings.plain ? world.cluster : world.cluster.draft()),
      m_profile(&profileOfSandbox(world.settings.autoscaling, sight)), m_kernel(world.settings.plain) {
    if (world.settings.plain) {
        m_cluster.separate();
    } else if (memory) {
        m_cluster.beSketch();
        m_kernel.remember(*memory);
    }
    const bool isKarpenter = world.settings.autoscaling.model == api::Autoscaling::Model::Karpenter;
    for (const cluster::WorkloadId id : world.cluster.daemonSets())
        if (const auto set = world.cluster[id].deleted ? nullptr : api::as<api::DaemonSet>(world.cluster[id].object))
            m_daemons.push_back(withClaims(addStandIn(set->key.ns, set->pod)));

    std::vector<std::pair<NodeId, const NodeGroup*>> upcoming;
    for (const auto& [name, group] : world.nodeGroups) {
        if (givenUp.contains(name)) continue;
        for (const NodeGroup::Order& order : group.orders) {
            std::vector<api::ObjectPtr> objects = makeNode(group, order.ordinal, *group.purchases.at(order.ordinal));
            if (sight == Sight::Autoscaler) imagineNode(world, group, *group.purchases.at(order.ordinal), objects);
            upcoming.emplace_back(putObjects(objects), &group);
        }
        for (const int ordinal : group.withoutDevices)
            if (const cluster::Node& node = world.cluster[group.nodes.at(ordinal)];
                sight == Sight::Autoscaler && !node.removedAt &&
                (isKarpenter || world.now < node.addedAt + kLongestStartup)) {
                const Purchase& terms = *group.purchases.at(ordinal);
                cluster::Node& started = m_cluster.change(putObjects(makeNode(group, ordinal, terms)));
                for (const api::Taint& lifted : startupTaintsOf(group, terms))
                    std::erase_if(started.taints, [&lifted](const auto& each) { return each.taint == lifted; });
            }
    }
    m_cluster.settleHardware();
    for (const auto& [node, group] : upcoming) startUp(node, *group);
}

NodeId Sandbox::addTemplateNode(const NodeGroup& group, int ordinal, const Purchase& terms) {
    std::vector<api::ObjectPtr> objects = makeNode(group, ordinal, terms);
    if (m_sight == Sight::Autoscaler) imagineNode(*m_world, group, terms, objects);
    const NodeId node = putObjects(objects);
    m_cluster.settleHardware();
    startUp(node, group);
    return node;
}

NodeId Sandbox::putObjects(const std::vector<api::ObjectPtr>& objects) {
    for (const api::ObjectPtr& object : objects)
        if (const auto slice = api::as<api::ResourceSlice>(object)) m_cluster.putSlice(slice);
    return m_cluster.putNode(api::as<api::Node>(objects.front()), m_world->now);
}

void Sandbox::startUp(NodeId id, const NodeGroup& group) {
    cluster::Node& node = m_cluster.change(id);
    for (const api::Taint& taint : node.object->taints) node.taints.push_back({taint});
    for (const cluster::DeviceId device : m_cluster[node.host].units)
        if (const cluster::Offer* offer = m_cluster.inventory().offerOf(device))
            for (const api::Taint& taint : offer->spec->taints) m_cluster.change(device).taints.push_back({taint});
    // A DaemonSet's pod that is added to a provider's template, and not copied from a node, takes no devices there.
    const bool takesDevices = m_sight == Sight::Truth || group.hasNodeToCopy();
    for (const PodId daemon : m_daemons) {
        const auto shape = m_cluster[daemon].shape;
        if (!shape->allowsNode(node.name, node.labels()) || placement::barringTaint(node, *shape)) continue;
        const PodId twin = addTwin(daemon);
        if (!takesDevices || m_cluster[twin].claims.empty() || !placeOnFirst(twin, {&id, 1}))
            m_cluster.attach(twin, id);
    }
}

PodId Sandbox::addStandIn(Name ns, const api::PodTemplate& from) {
    return m_cluster.addPod(
        {.ns = ns,
         .labels = from.labels,
         .annotations = from.annotations,
         .spec = from.spec,
         .shape = m_cluster.intern(*admitPod(*m_world, {ns, from.labels, from.annotations}, *from.spec, true))});
}

PodId Sandbox::addFuturePod(Name ns, api::PodTemplate from) {
    from.spec = std::make_shared<const api::PodSpec>(withPlatformTolerations(*m_world, *from.spec));
    return withClaims(addStandIn(ns, from));
}

PodId Sandbox::withClaims(PodId id) {
    const Name ns = m_cluster[id].ns;
    const auto ownClaim = [&](Name name, const api::ClaimSpec& spec) {
        return m_cluster.addClaim(
            {.ns = ns, .name = name, .spec = m_cluster.intern(spec), .exists = false, .madeFor = id});
    };
    cluster::Pod& pod = m_cluster.edit(id);
    for (const api::ClaimReference& reference : pod.spec->claims) {
        const auto* made = m_cluster.objects().find<api::ResourceClaimTemplate>(ns, reference.claimTemplate);
        pod.claims.push_back(made ? ownClaim(reference.name, *made->spec) : m_cluster.findClaim({ns, reference.claim}));
    }
    if (!pod.shape->extendedRequests.empty() && m_cluster.release().has(api::Gate::DRAExtendedResource))
        pod.extendedClaim = ownClaim(Name("extended-resources"), {});
    return id;
}

PodId Sandbox::addTwin(PodId id) {
    cluster::Pod twin = m_cluster[id];
    twin.node = twin.nominated = {};
    const auto copyOwn = [&](cluster::ClaimId& claim) {
        if (!claim || m_cluster[claim].madeFor != id) return;
        claim = m_cluster.addClaim({.ns = twin.ns,
                                    .name = m_cluster[claim].name,
                                    .spec = m_cluster[claim].spec,
                                    .exists = false,
                                    .madeFor = m_cluster.pods().nextId()});
    };
    std::ranges::for_each(twin.claims, copyOwn);
    copyOwn(twin.extendedClaim);
    return m_cluster.addPod(std::move(twin));
}

placement::Rules Sandbox::rulesOf(PodId pod) const {
    return m_sight == Sight::Truth ? rulesFor(*m_world, m_cluster[pod]) : placement::Rules(*m_profile);
}

Ruling Sandbox::judge(PodId pod, NodeId node) {
    placement::Attempt attempt(m_kernel, m_cluster, pod, rulesOf(pod));
    const cluster::Verdict* verdict = attempt.refusal() ? nullptr : attempt.filter(node);
    return {verdict ? *verdict : cluster::Verdict(), attempt.refusal()};
}

static NodeId firstToPass(placement::Attempt& attempt, std::span<const NodeId> nodes, std::size_t* from) {
    for (std::size_t at = from ? *from : 0; at < nodes.size() && !attempt.refusal(); ++at) {
        const cluster::Verdict* known = attempt.knownMisfit(nodes[at]);
        const cluster::Verdict* verdict = known ? known : attempt.filter(nodes[at]);
        if (!verdict) return nodes[at];
        if (from && at == *from && (known || lastsAsPodsAreAdded(verdict->front()))) ++*from;
    }
    return {};
}

NodeId Sandbox::findFirst(PodId pod, std::span<const NodeId> nodes, std::size_t* from) {
    placement::Attempt attempt(m_kernel, m_cluster, pod, rulesOf(pod));
    return firstToPass(attempt, nodes, from);
}

NodeId Sandbox::placeOnFirst(PodId pod, std::span<const NodeId> nodes, std::size_t* from,
                             cluster::Transaction* within) {
    placement::Attempt attempt(m_kernel, m_cluster, pod, rulesOf(pod));
    const NodeId node = firstToPass(attempt, nodes, from);
    if (!node) return node;
    if (within) {
        attempt.place(node, *within);
        return node;
    }
    cluster::Transaction transaction(m_cluster);
    attempt.place(node, transaction);
    transaction.commit();
    return node;
}

NodeId Sandbox::placeAs(PodId pod, std::shared_ptr<const cluster::PodShape> shape, std::span<const NodeId> nodes,
                        std::size_t* from, cluster::Transaction& within) {
    m_cluster.edit(pod).shape.swap(shape);
    placement::Attempt attempt(m_kernel, m_cluster, pod, rulesOf(pod));
    const NodeId node = firstToPass(attempt, nodes, from);
    m_cluster.edit(pod).shape.swap(shape);
    if (node) attempt.place(node, within);
    return node;
}

void Sandbox::vacate(std::span<const PodId> pods, cluster::Transaction& transaction) {
    for (const PodId pod : pods) transaction.detach(pod);
    for (const PodId pod : pods)
        for (const cluster::ClaimId claim : claimsOf(m_cluster[pod]))
            if (const cluster::Claim& record = m_cluster[claim];
                record.allocation && record.otherUsers == 0 && std::ranges::none_of(record.users, [this](PodId user) {
                    return static_cast<bool>(m_cluster[user].node);
                }))
                transaction.allocate(claim, nullptr);
}

bool Sandbox::moveElsewhere(const std::vector<PodId>& pods, NodeId node, std::span<const NodeId> nodes) {
    if (pods.empty()) return true;
    const auto own = std::ranges::find(nodes, node);
    const std::span before(nodes.begin(), own), after(own == nodes.end() ? own : own + 1, nodes.end());
    cluster::Transaction transaction(m_cluster);
    vacate(pods, transaction);
    for (const PodId pod : pods) {
        placement::Attempt attempt(m_kernel, m_cluster, pod, rulesOf(pod));
        NodeId home = firstToPass(attempt, before, nullptr);
        if (!home) home = firstToPass(attempt, after, nullptr);
        if (!home) return false;
        attempt.place(home, transaction);
    }
    transaction.commit();
    return true;
}

std::size_t& FirstFit::firstOpenFor(const cluster::Cluster& cluster, PodId id, const cluster::PodShape* shape) {
    const cluster::Pod& pod = cluster[id];
    std::vector<const void*> claims;
    for (const cluster::ClaimId claim : pod.claims) {
        const cluster::Claim& record = cluster[claim];
        claims.push_back(record.allocation ? static_cast<const void*>(record.allocation.get()) : record.spec.get());
    }
    return m_firstOpen[{shape, std::move(claims)}];
}

std::vector<PodId> unschedulablePods(const cluster::Cluster& cluster, const std::set<PodId>& pending) {
    std::vector<PodId> pods;
    std::ranges::copy_if(pending, std::back_inserter(pods), [&cluster](PodId id) {
        const cluster::Pod& pod = cluster[id];
        return pod.why && pod.why->reason == "Unschedulable" && !pod.node && !pod.nominated &&
               !belongsToNode(cluster, pod) && hasAllItsClaims(pod);
    });
    return pods;
}

std::vector<cluster::WorkloadId> rootsOf(const cluster::Cluster& cluster, const std::vector<PodId>& pods) {
    std::set<cluster::WorkloadId> roots;
    for (const PodId pod : pods)
        if (cluster[pod].root) roots.insert(cluster[pod].root);
    return {roots.begin(), roots.end()};
}

bool canScale(const World& world) {
    return std::ranges::any_of(world.nodeGroups, [](const auto& entry) {
        const api::NodePool& pool = entry.second.factory->pool();
        return entry.second.targetSize() < pool.maxReplicas || entry.second.targetSize() > pool.minReplicas;
    });
}

} // namespace stowage::controllers
