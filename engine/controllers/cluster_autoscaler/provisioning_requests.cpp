#include "engine/controllers/cluster_autoscaler/provisioning_requests.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

using namespace std::chrono_literals;
using cluster::PodId;

constexpr std::string_view kCheckCapacity = "check-capacity.autoscaling.x-k8s.io";
constexpr std::string_view kAtomicScaleUp = "best-effort-atomic-scale-up.autoscaling.x-k8s.io";
constexpr Duration kLongestWait = std::chrono::days(7);

int podsOf(const api::ProvisioningRequest& request) {
    int pods = 0;
    for (const api::ProvisioningRequest::PodSet& set : request.podSets) pods += set.count;
    return pods;
}

/// Nothing makes claims for its stand-ins, so they fit nowhere.
bool hasClaimTemplates(const World& world, const api::ProvisioningRequest& request) {
    return world.settings.autoscaling.draAware && std::ranges::any_of(request.podSets, [&](const auto& set) {
               const auto* stored =
                   world.cluster.objects().find<api::StoredPodTemplate>(request.key.ns, set.templateName);
               return stored && std::ranges::any_of(stored->pod.spec->claims, [](const api::ClaimReference& claim) {
                          return !claim.claimTemplate.empty();
                      });
           });
}

/// Puts stand-ins for all but the first `skipped` of its pods where they fit, and gives the rest. Fails on a missing
/// template.
Result<std::vector<PodId>> placeStandIns(const World& world, Sandbox& sandbox, const api::ProvisioningRequest& request,
                                         int skipped, std::set<cluster::NodeId>& taken) {
    std::vector<PodId> unplaced;
    FirstFit firstFit;
    for (const auto& [templateName, count] : request.podSets) {
        const auto* stored = world.cluster.objects().find<api::StoredPodTemplate>(request.key.ns, templateName);
        if (!stored) return failure(fmt::format("its PodTemplate {} does not exist", templateName));
        for (int i = 0; i < count; ++i) {
            if (skipped-- > 0) continue;
            const PodId pod = sandbox.addStandIn(request.key.ns, stored->pod);
            if (const cluster::NodeId node = firstFit.place(sandbox, pod, sandbox.cluster().nodeOrder()))
                taken.insert(node);
            else
                unplaced.push_back(pod);
        }
    }
    return unplaced;
}

} // namespace

void ProvisioningRequests::observe(const World& world, const Change& change) {
    if (change.type == Change::Type::PodBound && any()) {
        const cluster::Pod& pod = world.cluster[change.pod];
        if (const auto request = m_requests.find({pod.ns, pod.annotations.valueOf(api::kConsumesRequestAnnotation)});
            request != m_requests.end())
            ++request->second.podsStarted;
    }
    const auto object = api::as<api::ProvisioningRequest>(change.object);
    if (!object) return;
    if (change.type == Change::Type::ObjectDeleted || object->status.failed || object->status.bookingExpired)
        m_requests.erase(object->namespacedName());
    else
        m_requests
            .try_emplace(object->namespacedName(),
                         Request{.createdAt = world.now, .retryAt = world.now, .bookedUntil = world.now + 10min})
            .first->second.object = object;
}

void ProvisioningRequests::answer(World& world, Request& request, api::ProvisioningRequest::Status status) {
    if (status.message == request.object->status.message) return;
    auto answered = std::make_shared<api::ProvisioningRequest>(*request.object);
    answered->status = std::move(status);
    request.object = answered;
    world.cluster.putObject(answered);
    world.record(cluster::EventType::ProvisioningAnswered, answered->key, answered->status.message);
    world.changes.push_back({.type = Change::Type::ObjectApplied, .object = answered});
}

void ProvisioningRequests::book(World& world, Sandbox& sandbox, std::set<cluster::NodeId>& held) {
    for (auto& [name, request] : m_requests) {
        if (!request.object->status.provisioned) {
            if (world.now >= request.createdAt + kLongestWait)
                answer(world, request, {.failed = true, .message = "ProvisioningRequest is expired"});
        } else if (request.podsStarted >= podsOf(*request.object)) {
            answer(world, request, {true, false, true, "Capacity booking consumed: all pods scheduled"});
        } else if (world.now >= request.bookedUntil) {
            answer(world, request, {true, false, true, "Capacity reservation time is expired"});
        } else {
            placeStandIns(world, sandbox, *request.object, request.podsStarted, held);
        }
    }
}

bool ProvisioningRequests::answerNext(World& world, const Sandbox& shared, ScaleUp& scaleUp, ScalingLook& look) {
    Request* next = nullptr;
    for (auto& [name, request] : m_requests) {
        const api::ProvisioningRequest::Status& status = request.object->status;
        if (status.provisioned || status.failed || !request.isWorthRetrying || request.retryAt > world.now) continue;
        if (!next || request.retryAt < next->retryAt) next = &request;
    }
    if (!next) return false;

    const std::shared_ptr<const api::ProvisioningRequest> object = next->object;
    const bool buys = object->provisioningClass == kAtomicScaleUp;
    next->isWorthRetrying = false;
    next->retryAt = world.now + std::min<Duration>(10min, 1min * (1 << std::min(next->tries++, 4)));
    if (!buys && object->provisioningClass != kCheckCapacity) {
        world.notice(object->notice(Severity::Warning,
                                    fmt::format("the provisioning class {} is not modelled, so it is never answered",
                                                object->provisioningClass)));
        m_requests.erase(object->namespacedName());
        return true;
    }
    Sandbox sandbox = shared;
    std::set<cluster::NodeId> taken;
    const Result<std::vector<PodId>> unplaced = placeStandIns(world, sandbox, *object, 0, taken);
    if (!unplaced) {
        world.notice(object->notice(Severity::Warning, unplaced.error()));
    } else if (!hasClaimTemplates(world, *object) &&
               (unplaced->empty() || (buys && scaleUp.runAtomic(world, sandbox, *unplaced, object->namespacedName(),
                                                                look) == ScaleUp::Outcome::Ordered))) {
        next->bookedUntil = world.now + 10min;
        answer(world, *next, {.provisioned = true, .message = "Capacity is found in the cluster"});
    } else if (!buys && object->noRetry) {
        answer(world, *next, {.failed = true, .message = "CA could not find requested capacity"});
    } else {
        answer(world, *next,
               {.message = "Capacity is not found, CA will try to find it later.", .foundNoCapacity = true});
    }
    return true;
}

void ProvisioningRequests::describe(const World& world, ScalingLook& look) const {
    for (const auto& [name, request] : m_requests)
        if (hasClaimTemplates(world, *request.object)) look.requestsWithClaims.push_back(request.object);
}

void ProvisioningRequests::noteChange() {
    for (auto& [name, request] : m_requests) request.isWorthRetrying = true;
}

Time ProvisioningRequests::nextWake() const {
    Time next = kNever;
    for (const auto& [name, request] : m_requests)
        next = std::min(next, request.object->status.provisioned ? request.bookedUntil
                              : request.isWorthRetrying          ? request.retryAt
                                                                 : request.createdAt + kLongestWait);
    return next;
}

} // namespace stowage::controllers
