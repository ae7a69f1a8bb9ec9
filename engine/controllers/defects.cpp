#include "engine/controllers/defects.hpp"

#include "engine/controllers/kube_scheduler/kube_scheduler.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

using api::Trait;
using Type = Change::Type;

void findInSpec(const api::ClaimSpec& spec, std::set<Trait>& met) {
    if (std::ranges::any_of(spec.constraints, &api::DeviceConstraint::distinct))
        met.insert(Trait::IgnoresDistinctValues);
    for (const api::DeviceRequest& request : spec.requests)
        if (std::ranges::any_of(std::span(request.options).subspan(1), &api::DeviceOption::all))
            met.insert(Trait::MixesUpAllInAlternatives);
}

void findInHoldings(const cluster::Cluster& cluster, const cluster::Pod& pod, std::set<Trait>& met) {
    std::set<cluster::DeviceId> watched;
    bool followsAllocated = false;
    for (const auto& [claim, allocation] : pod.holdings) {
        const bool wasAllocated = cluster[claim].users.size() > 1;
        if (followsAllocated && !wasAllocated) met.insert(Trait::FailsToScoreAllocatedClaim);
        followsAllocated |= wasAllocated;
        for (const cluster::AllocatedDevice& held : allocation->devices) {
            const cluster::Offer* offer = cluster.inventory().offerOf(held.device);
            if (!offer) continue;
            if (held.shared && offer->slice->devices.size() > 1) met.insert(Trait::ChecksWrongDevicesCapacity);
            if (held.shared &&
                std::ranges::count(allocation->devices, held.request, &cluster::AllocatedDevice::request) > 1)
                met.insert(Trait::GivesOneShareTwice);
            if (!offer->draws.empty() && !cluster[claim].spec->constraints.empty())
                met.insert(Trait::LeaksCountersInSearch);
            if (held.adminAccess)
                watched.insert(held.device);
            else if (watched.contains(held.device) && !held.shared)
                met.insert(Trait::AdminAccessBlocksNextClaim);
        }
    }
}

bool isBalancedByDevices(const cluster::Cluster& cluster, const cluster::Pod& pod) {
    const api::SchedulerProfile* profile = profileFor(cluster, pod.shape->schedulerName);
    return profile && pod.extendedClaim && cluster[pod.extendedClaim].allocation &&
           std::ranges::any_of(pod.shape->extendedRequests, [&](const cluster::ExtendedRequest& request) {
               return std::ranges::count(profile->balancedResources, request.resource, &api::WeightedResource::name) >
                      0;
           });
}

class DefectWatch final : public Copyable<DefectWatch> {
public:
    void observe(const World& world, const Change& change) override {
        const cluster::Cluster& cluster = world.cluster;
        if (change.type == Type::PodBound && !cluster[change.pod].holdings.empty())
            lookAt(cluster, cluster[change.pod]);
        if (change.type == Type::HardwareChanged && world.now > Time{0}) lookAt(cluster, cluster[change.host]);
        if (change.type == Type::GroupChanged && cluster[change.group].object)
            lookAt(cluster, cluster[change.group].object);
        if (const auto gone = change.type == Type::ObjectDeleted ? api::as<api::DeviceClass>(change.object) : nullptr)
            for (const api::DeviceClass* other : cluster.objects().all<api::DeviceClass>())
                if (!gone->extendedResource.empty() && other->extendedResource == gone->extendedResource &&
                    std::tie(other->appliedAt, other->createdAt) <= std::tie(gone->appliedAt, gone->createdAt))
                    note(cluster, gone, Trait::ForgetsOlderClass);
    }

    bool act(World& world) override {
        for (const auto& [object, defect] : std::exchange(m_met, {})) noticeDefect(world, *object, defect);
        return false;
    }

private:
    void note(const cluster::Cluster& cluster, api::ObjectPtr object, Trait defect) {
        if (cluster.release().does(defect)) m_met.emplace_back(std::move(object), defect);
    }

    void lookAt(const cluster::Cluster& cluster, const cluster::Pod& pod) {
        if (!pod.spec->nodeName.empty()) return;
        std::set<Trait> met;
        findInHoldings(cluster, pod, met);
        if (isBalancedByDevices(cluster, pod)) met.insert(Trait::CrashesBalancingDevices);
        for (const cluster::Holding& holding : pod.holdings) findInSpec(*cluster[holding.claim].spec, met);
        for (const Trait defect : met) note(cluster, cluster[pod.root].object, defect);
    }

    void lookAt(const cluster::Cluster& cluster, const std::shared_ptr<const api::PodGroup>& group) {
        if (group->createdAt != 0) return;
        if (group->controller && group->controller->kind == "Job" && group->policy.mayPreempt == false)
            note(cluster, group, Trait::RefusesGroupOfPatientJob);
        if (group->policy.minCount > 1 && !group->policy.claims.empty())
            note(cluster, group, Trait::BindsAwayFromGroupClaim);
    }

    void lookAt(const cluster::Cluster& cluster, const cluster::Host& host) {
        for (const cluster::DeviceId id : host.units) {
            const cluster::Offer* offer = cluster.inventory().offerOf(id);
            if (!offer || offer->spec->shareable() || cluster[id].claims.empty() || cluster[id].wholeHolds > 0)
                continue;
            for (const auto& slice : cluster[cluster[id].pool].offering->slices)
                if (slice.get() == offer->slice) note(cluster, slice, Trait::GivesOutHeldDevice);
        }
    }

    std::vector<std::pair<api::ObjectPtr, Trait>> m_met;
};

} // namespace

void noticeDefect(World& world, const api::Object& object, Trait defect) {
    const api::Release& release = world.cluster.release();
    if (release.does(defect))
        world.notice(object.notice(Severity::Warning,
                                   fmt::format("by a defect, Kubernetes 1.{} {}. Stowage shows what was intended",
                                               release.minor(), factsOf(defect).words)));
}

std::unique_ptr<Controller> makeDefectWatch() {
    return std::make_unique<DefectWatch>();
}

} // namespace stowage::controllers
