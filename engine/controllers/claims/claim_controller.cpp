#include "engine/controllers/claims/claim_controller.hpp"

#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/api_server/quotas.hpp"
#include "engine/core/text.hpp"
#include "engine/placement/devices/extended_resources.hpp"
#include "engine/placement/filters/claims.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

using cluster::ClaimId;
using cluster::Condition;
using cluster::PodId;
using cluster::WaitingOn;
using Type = Change::Type;

const Name kCannotLink("FailedResourceClaimCreation");

auto cannotLink(WaitingOn waitingOn, std::string message, cluster::Reason cause) {
    return tl::unexpected(Condition{waitingOn, kCannotLink, std::move(message), std::move(cause)});
}

bool asksForAdminAccess(const api::ClaimSpec& spec) {
    return std::ranges::any_of(spec.requests,
                               [](const api::DeviceRequest& request) { return request.options[0].adminAccess; });
}

/// Why the API server would not store one more such claim, if it would not.
std::optional<Denial> denyClaim(const World& world, Name ns, const api::ClaimSpec& spec) {
    if (asksForAdminAccess(spec) &&
        world.cluster.namespaceLabels(ns).valueOf(Name("resource.kubernetes.io/admin-access")) != "true")
        return Denial{WaitingOn::Invalid,
                      "admin access to devices requires the `resource.kubernetes.io/admin-access: "
                      "true` label on the containing namespace",
                      cluster::InvalidSpec{cluster::InvalidSpec::Fault::AdminAccess}};
    return checkClaimQuotas(world, ns, spec);
}

Name generatedName(const cluster::Pod& pod, std::string_view entry) {
    return Name(fmt::format("{}-{}-{}", pod.name, entry,
                            nameSuffix(mixHash(pod.name.hash(), static_cast<std::uint64_t>(pod.id.index)))));
}

Result<ClaimId, Condition> claimFromTemplate(World& world, const cluster::Pod& pod,
                                             const api::ClaimReference& reference) {
    const Name recorded = pod.source ? pod.source->status.generatedClaims.valueOf(reference.name) : Name();
    if (const ClaimId claim = world.cluster.findClaim({pod.ns, recorded})) {
        world.cluster.edit(claim).madeFor = pod.id;
        world.cluster.edit(claim).claimTemplate = reference.claimTemplate;
        return claim;
    }
    const auto* claimTemplate =
        world.cluster.objects().find<api::ResourceClaimTemplate>(pod.ns, reference.claimTemplate);
    if (!claimTemplate)
        return cannotLink(
            WaitingOn::Scheduler,
            fmt::format("PodResourceClaim {0}: resource claim template \"{1}\": resourceclaimtemplate.resource.k8s.io "
                        "\"{1}\" not found",
                        reference.name, reference.claimTemplate),
            cluster::MissingObject{
                api::keyOf("resource.k8s.io", "ResourceClaimTemplate", pod.ns, reference.claimTemplate)});
    if (const auto denial = pod.node ? std::nullopt : denyClaim(world, pod.ns, *claimTemplate->spec)) {
        Condition why =
            denial->reported(kCannotLink, fmt::format("PodResourceClaim {}: create ResourceClaim: ", reference.name));
        why.lead = "The API server refuses its claim";
        return tl::unexpected(std::move(why));
    }
    return world.cluster.addClaim({.ns = pod.ns,
                                   .name = recorded.empty() ? generatedName(pod, reference.name.view()) : recorded,
                                   .spec = world.cluster.intern(*claimTemplate->spec),
                                   .claimTemplate = reference.claimTemplate,
                                   .madeFor = pod.id});
}

/// Set when the pod's entry is also its group's, and so stands for the one claim that they share.
std::optional<Result<ClaimId, Condition>> groupClaim(const World& world, const cluster::Pod& pod,
                                                     const api::ClaimReference& reference) {
    const api::Release& release = world.cluster.release();
    const bool isOn = release.has(api::Gate::DRAWorkloadResourceClaims);
    if (!pod.group || (!isOn && !release.does(api::Trait::QueuesGroupsWhole))) return std::nullopt;
    const cluster::Group& group = world.cluster[pod.group];
    if (group.kind == cluster::Group::Kind::External) return std::nullopt;
    if (!group.object && isOn && !pod.node)
        return cannotLink(WaitingOn::Gang, fmt::format("podgroup.scheduling.k8s.io \"{}\" not found", group.name),
                          cluster::MissingObject{api::keyOf("scheduling.k8s.io", "PodGroup", group.ns, group.name)});
    if (!group.object) return std::nullopt;

    const std::vector<api::ClaimReference>& entries = group.object->policy.claims;
    const auto entry = static_cast<std::size_t>(std::ranges::find(entries, reference) - entries.begin());
    if (entry == entries.size() || (!isOn && reference.claimTemplate.empty())) return std::nullopt;
    if (!isOn)
        return cannotLink(WaitingOn::Scheduler, "DRAWorkloadResourceClaims feature is disabled",
                          cluster::GateOff{api::Gate::DRAWorkloadResourceClaims});
    // Without the group's claim, what is missing is the template or the named claim, which the pod then finds too.
    return entry < group.claims.size() && group.claims[entry] ? std::optional(group.claims[entry]) : std::nullopt;
}

ClaimId makeGroupClaim(World& world, const cluster::Group& group, const api::ClaimReference& reference) {
    const Name recorded =
        reference.claim.empty() ? group.object->generatedClaims.valueOf(reference.name) : reference.claim;
    ClaimId claim = world.cluster.findClaim({group.ns, recorded});
    if (const auto* from = world.cluster.objects().find<api::ResourceClaimTemplate>(group.ns, reference.claimTemplate);
        from && !claim && !denyClaim(world, group.ns, *from->spec))
        claim = world.cluster.addClaim(
            {.ns = group.ns,
             .name = Name(fmt::format("{}-{}-{}", group.name, reference.name,
                                      nameSuffix(mixHash(group.name.hash(), world.cluster.claims().size())))),
             .spec = world.cluster.intern(*from->spec)});
    if (claim) world.cluster.edit(claim).group = group.id;
    if (claim) world.cluster.edit(claim).claimTemplate = reference.claimTemplate;
    return claim;
}

Result<ClaimId, Condition> namedClaim(const World& world, const cluster::Pod& pod, Name name) {
    const api::ObjectKey key = api::keyOf("resource.k8s.io", "ResourceClaim", pod.ns, name);
    const ClaimId claim = world.cluster.findClaim({pod.ns, name});
    if (!claim)
        return cannotLink(WaitingOn::Scheduler, fmt::format("resourceclaim.resource.k8s.io \"{}\" not found", name),
                          cluster::MissingObject{key});
    if (world.cluster[claim].deleting && !pod.node)
        return cannotLink(WaitingOn::Scheduler, fmt::format("resourceclaim \"{}\" is being deleted", name),
                          cluster::BeingDeleted{key});
    return claim;
}

void linkExtendedClaim(World& world, cluster::Pod& pod) {
    if (pod.extendedClaim || pod.shape->extendedRequests.empty() ||
        !world.cluster.release().has(api::Gate::DRAExtendedResource))
        return;
    if (pod.source) pod.extendedClaim = world.cluster.findClaim({pod.ns, pod.source->status.extendedResourceClaim});
    if (pod.extendedClaim) {
        api::ClaimSpec spec = *world.cluster[pod.extendedClaim].spec;
        // By class, as redaction changes the names of requests.
        for (api::DeviceRequest& request : spec.requests)
            for (const cluster::ExtendedRequest& asked : pod.shape->extendedRequests)
                if (const api::DeviceClass* served = placement::classServing(world.cluster, asked.resource);
                    served && served->key.name == request.options[0].deviceClass)
                    request.options[0].countedAs = asked.resource;
        world.cluster.setSpec(pod.extendedClaim, world.cluster.intern(spec));
    } else {
        pod.extendedClaim = world.cluster.addClaim({.ns = pod.ns,
                                                    .name = generatedName(pod, "extended-resources"),
                                                    .spec = world.cluster.intern(api::ClaimSpec()),
                                                    .exists = false});
    }
    world.cluster.edit(pod.extendedClaim).madeFor = pod.id;
}

class ClaimController final : public Copyable<ClaimController> {
public:
    void observe(const World& world, const Change& change) override {
        switch (change.type) {
        case Type::PodCreated:
            if (const cluster::Pod& pod = world.cluster[change.pod];
                !pod.claims.empty() || !pod.shape->extendedRequests.empty())
                m_toLink.insert(change.pod);
            break;
        case Type::PodEnded:
            if (const cluster::Pod& pod = world.cluster[change.pod]; !pod.claims.empty() || pod.extendedClaim)
                m_ended.push_back(change.pod);
            break;
        case Type::GroupChanged:
            m_groups.insert(change.group);
            m_toLink.merge(m_unlinked);
            break;
        case Type::ClaimApplied:
            m_applied.emplace_back(change.claim, api::as<api::ResourceClaim>(change.object));
            m_toLink.merge(m_unlinked);
            break;
        case Type::ObjectDeleted:
            if (change.claim) m_deleted.push_back(change.claim);
            [[fallthrough]];
        case Type::ObjectApplied: m_toLink.merge(m_unlinked); break;
        default: break;
        }
    }

    bool act(World& world) override {
        if (m_applied.empty() && m_ended.empty() && m_deleted.empty() && m_toLink.empty() && m_groups.empty())
            return false;
        m_groups.merge(m_groupsLackingClaims);
        while (const auto group = takeFirst(m_groups)) equipGroup(world, world.cluster.edit(*group));
        for (const auto& [claim, object] : std::exchange(m_applied, {})) adopt(world, claim, *object);
        for (const PodId pod : std::exchange(m_ended, {})) release(world, world.cluster[pod]);
        for (const ClaimId claim : std::exchange(m_deleted, {})) unlinkWaitingPods(world, claim);
        while (const auto pod = takeFirst(m_toLink)) link(world, world.cluster.edit(*pod));
        return true;
    }

private:
    void equipGroup(World& world, cluster::Group& group) {
        if (!group.object) {
            for (const ClaimId id : std::exchange(group.claims, {})) {
                if (!id) continue;
                cluster::Claim& claim = world.cluster.edit(id);
                claim.group = {};
                claim.deleting |= !claim.claimTemplate.empty();
                freeIfUnused(world, id);
            }
        } else if (world.cluster.release().has(api::Gate::DRAWorkloadResourceClaims)) {
            const std::vector<api::ClaimReference>& entries = group.object->policy.claims;
            group.claims.resize(entries.size());
            for (std::size_t i = 0; i < entries.size(); ++i)
                if (!group.claims[i] && !(group.claims[i] = makeGroupClaim(world, group, entries[i])))
                    m_groupsLackingClaims.insert(group.id);
        }
    }

    /// Takes over what a cluster recorded of a claim's users.
    void adopt(World& world, ClaimId id, const api::ResourceClaim& object) {
        if (const auto denial =
                object.createdAt == 0 && !object.allocation ? denyClaimAlone(world, id) : std::nullopt) {
            world.notice(object.notice(Severity::Warning, "the API server refuses it: " + denial->message));
            return;
        }
        for (const Name user : object.reservedFor) {
            const PodId pod = world.cluster.findPod({object.key.ns, user});
            if (!pod)
                world.cluster.edit(id).otherUsers += world.cluster[id].group ? 0 : 1;
            else if (!world.cluster[pod].ended())
                world.cluster.setUser(id, pod, true);
        }
        if (!object.reservedFor.empty()) freeIfUnused(world, id);
    }

    /// A claim that is refused is left not existing.
    static std::optional<Denial> denyClaimAlone(World& world, ClaimId id) {
        world.cluster.setClaimExists(id, false);
        std::optional<Denial> denial = denyClaim(world, world.cluster[id].ns, *world.cluster[id].spec);
        world.cluster.setClaimExists(id, !denial);
        return denial;
    }

    void link(World& world, cluster::Pod& pod) {
        if (pod.ended()) return;
        linkExtendedClaim(world, pod);
        std::optional<Condition> obstacle;
        for (std::size_t i = 0; i < pod.claims.size(); ++i) {
            if (pod.claims[i]) continue;
            const api::ClaimReference& reference = pod.spec->claims[i];
            const auto shared = groupClaim(world, pod, reference);
            const auto claim = shared                    ? *shared
                               : reference.claim.empty() ? claimFromTemplate(world, pod, reference)
                                                         : namedClaim(world, pod, reference.claim);
            if (claim)
                pod.claims[i] = *claim;
            else if (!obstacle)
                obstacle = claim.error();
        }
        if (obstacle && obstacle->waitingOn != WaitingOn::Gang)
            world.noticeAbout(pod, Severity::Warning, obstacle->plainly());
        if (pod.phase == api::Phase::Running) {
            equipPlacedPod(world, pod);
        } else if (obstacle) {
            m_unlinked.insert(pod.id);
            explainPod(world, pod.id, share(std::move(*obstacle)));
        } else if (pod.why) {
            world.announce(Type::PodUpdated, pod.id);
        }
    }

    /// A pod that came placed may have come without the allocations of its claims.
    void equipPlacedPod(World& world, const cluster::Pod& pod) {
        if (!pod.node) return;
        const placement::Question question{world.cluster, pod, api::defaultProfile()};
        placement::DeviceAllocator allocator(world.settings.plain);
        const placement::ClaimFilter claims(question, allocator);
        const cluster::Node& node = world.cluster[pod.node];
        if (!claims.refusal() && !claims.demandsOn(node).empty()) {
            const bool fits = static_cast<bool>(claims.allocate(node));
            world.noticeAbout(
                pod, fits ? Severity::Info : Severity::Warning,
                fits ? "it is placed but the input has no allocation for it, so it is given the first devices that fit"
                     : "it is placed, but its node does not have the devices that it asks for");
        }
        if (!claims.refusal()) {
            cluster::Transaction transaction(world.cluster);
            claims.reserve(node, transaction);
            transaction.commit();
        }
        noteHoldings(world, pod.id);
        world.announce(Type::PodUpdated, pod.id);
    }

    void release(World& world, const cluster::Pod& pod) {
        std::vector<ClaimId> claims = claimsOf(pod);
        if (pod.source)
            for (const auto& [entry, name] : pod.source->status.generatedClaims)
                if (const ClaimId claim = world.cluster.findClaim({pod.ns, name});
                    claim && !world.cluster[claim].isUsed())
                    world.cluster.edit(claims.emplace_back(claim)).madeFor = pod.id;
        for (const ClaimId claim : claims) {
            const bool wasUser = std::ranges::count(world.cluster[claim].users, pod.id) > 0;
            world.cluster.setUser(claim, pod.id, false);
            world.cluster.edit(claim).deleting |= world.cluster[claim].madeFor == pod.id;
            if (wasUser || world.cluster[claim].deleting) freeIfUnused(world, claim);
        }
        m_unlinked.erase(pod.id);
    }

    void unlinkWaitingPods(World& world, ClaimId claim) {
        for (const PodId id : world.cluster.livePods().list()) {
            const cluster::Pod& pod = world.cluster[id];
            if (pod.phase != api::Phase::Pending || std::ranges::count(pod.claims, claim) == 0) continue;
            std::ranges::replace(world.cluster.edit(pod.id).claims, claim, ClaimId());
            world.cluster.setUser(claim, pod.id, false);
            m_toLink.insert(pod.id);
        }
        freeIfUnused(world, claim);
    }

    void freeIfUnused(World& world, ClaimId id) {
        const cluster::Claim& claim = world.cluster[id];
        if (claim.allocation) world.announceHolders(*claim.allocation);
        world.cluster.touch();
        if (claim.isUsed() || claim.group) return;
        if (claim.allocation) world.cluster.setAllocation(id, nullptr);
        if (!claim.deleting) return;
        world.cluster.setClaimExists(id, false);
        // It may have been what a quota was full with.
        m_toLink.merge(m_unlinked);
    }

    std::set<PodId> m_toLink;
    std::set<PodId> m_unlinked;
    std::set<cluster::GroupId> m_groups;
    std::set<cluster::GroupId> m_groupsLackingClaims;
    std::vector<PodId> m_ended;
    std::vector<ClaimId> m_deleted;
    std::vector<std::pair<ClaimId, std::shared_ptr<const api::ResourceClaim>>> m_applied;
};

} // namespace

std::unique_ptr<Controller> makeClaimController() {
    return std::make_unique<ClaimController>();
}

} // namespace stowage::controllers
