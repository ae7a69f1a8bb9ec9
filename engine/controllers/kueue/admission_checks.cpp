#include "engine/controllers/kueue/admission_checks.hpp"

#include "engine/api/provisioning.hpp"
#include "engine/controllers/api_server/objects.hpp"

namespace stowage::controllers::kueue {
namespace {

bool appliesTo(const api::kueue::ClusterQueue::Check& check, const Assignment& assignment) {
    return check.flavors.empty() || std::ranges::any_of(assignment.sets, [&](const SetAssignment& set) {
               return std::ranges::find_first_of(set.flavors, check.flavors) != set.flavors.end();
           });
}

bool isManaged(const PodSet& set, const std::vector<Name>& resources) {
    return resources.empty() || std::ranges::any_of(resources, [&](Name resource) {
               return set.charge[resource] > 0 || set.shape->requests[resource] > 0;
           });
}

api::ObjectPtr makeTemplate(const Workload& wl, std::size_t set, Name name) {
    const cluster::Grant::PodSet& granted = wl.grant->podSets[set];
    const auto stored = api::makeObject<api::StoredPodTemplate>("v1", "PodTemplate", wl.localQueue.ns, name);
    stored->location = wl.source->location;
    stored->pod = (*wl.sets)[set].role.pod;
    auto spec = std::make_shared<api::PodSpec>(*stored->pod.spec);
    spec->nodeSelector.setAll(granted.nodeSelector);
    std::ranges::copy(granted.tolerations, std::back_inserter(spec->tolerations));
    spec->schedulingGates.clear();
    stored->pod.spec = std::move(spec);
    return stored;
}

} // namespace

std::vector<ProvisioningCheck> provisioningChecksFor(const State& state, const cluster::Cluster& cluster,
                                                     const Workload& wl, const Assignment& assignment) {
    std::vector<ProvisioningCheck> checks;
    for (const auto& named : state.queues[*wl.queue].spec->checks) {
        const auto* object = cluster.objects().find<api::kueue::AdmissionCheck>(named.name);
        if (!object->provisions || !appliesTo(named, assignment)) continue;
        ProvisioningCheck check{named.name,
                                cluster.objects().find<api::kueue::ProvisioningRequestConfig>(object->config)};
        for (std::size_t i = 0; i < assignment.sets.size(); ++i)
            if (assignment.sets[i].count > 0 && isManaged((*wl.sets)[i], check.config->managedResources))
                check.sets.push_back(i);
        if (!check.sets.empty()) checks.push_back(std::move(check));
    }
    return checks;
}

void fileRequests(State& state, World& world, Workload& wl) {
    for (const ProvisioningCheck& check : provisioningChecksFor(state, world.cluster, wl, wl.assignment)) {
        const Name name(fmt::format("{}-{}-{}", wl.name, check.name, wl.failedRequests + 1));
        const auto request = api::makeObject<api::ProvisioningRequest>("autoscaling.x-k8s.io/v1", "ProvisioningRequest",
                                                                       wl.localQueue.ns, name);
        request->location = wl.source->location;
        request->filedFor = wl.source->key;
        request->provisioningClass = check.config->provisioningClass;
        const Name* noRetry = wl.source->annotations.find(Name("provreq.kueue.x-k8s.io/noRetry"));
        request->noRetry = noRetry ? *noRetry == "true" : check.config->noRetry;
        std::vector<api::ObjectPtr> objects;
        for (const std::size_t set : check.sets) {
            const Name templateName(fmt::format("ppt-{}-{}", name, (*wl.sets)[set].role.name));
            objects.push_back(makeTemplate(wl, set, templateName));
            request->podSets.push_back({templateName, wl.assignment.sets[set].count});
        }
        objects.push_back(request);

        FiledRequest filed{{}, check.sets, check.config->provisioningClass, check.config->retries};
        for (const api::ObjectPtr& object : objects) filed.objects.push_back(object->key);
        wl.requests.push_back(std::move(filed));
        state.requesters[request->namespacedName()] = wl.id;
        applyObjects(world, objects);
    }
}

void withdrawRequests(State& state, World& world, Workload& wl) {
    for (const FiledRequest& filed : std::exchange(wl.requests, {})) {
        state.requesters.erase({filed.objects.back().ns, filed.objects.back().name});
        for (const api::ObjectKey& key : filed.objects) deleteObject(world, key, false, false);
    }
}

CheckVerdict readRequests(const cluster::Cluster& cluster, const Workload& wl) {
    using Kind = CheckVerdict::Kind;
    CheckVerdict verdict;
    for (const FiledRequest& filed : wl.requests) {
        const api::ObjectKey& key = filed.objects.back();
        const auto* request = cluster.objects().find<api::ProvisioningRequest>(key.ns, key.name);
        if (!request) return {Kind::Retry, fmt::format("The ProvisioningRequest {} was deleted", key.name)};
        const api::ProvisioningRequest::Status& status = request->status;
        if (status.failed || status.bookingExpired) {
            const int attempt = wl.failedRequests + 1;
            if (attempt > filed.retries.limit.value_or(attempt)) return {Kind::Rejected, status.message};
            return {Kind::Retry,
                    fmt::format("Retrying after {}: {}", status.failed ? "failure" : "booking expired", status.message),
                    filed.retries.before(attempt)};
        }
        if (status.provisioned) continue;
        verdict = {Kind::Pending,
                   status.message.empty() ? fmt::format("Waiting for the ProvisioningRequest {}", key.name)
                                          : status.message,
                   {},
                   status.foundNoCapacity};
    }
    return verdict;
}

} // namespace stowage::controllers::kueue
