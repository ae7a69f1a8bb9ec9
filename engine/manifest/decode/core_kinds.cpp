#include "engine/api/names.hpp"
#include "engine/api/node.hpp"
#include "engine/api/recorded_event.hpp"
#include "engine/core/text.hpp"
#include "engine/manifest/decode/common.hpp"
#include "engine/manifest/decode/decoders.hpp"
#include "engine/manifest/decode/kai_kinds.hpp"
#include "engine/manifest/decode/pod_spec.hpp"
#include "engine/manifest/health/signs.hpp"

#include <algorithm>

namespace stowage::manifest {
namespace {

/// While a pod is being resized in place, it holds the larger of what it had and what it asks for.
void raiseToAllocated(const Field& statuses, api::PodSpec& spec) {
    for (const Field& status : statuses.items()) {
        const auto container = std::ranges::find(spec.containers, status["name"].name(), &api::Container::name);
        if (container == spec.containers.end() || container->role == api::Container::Role::Init) continue;
        container->resources.requests.raiseTo(decodeResources(status["resources"]["requests"]));
        container->resources.requests.raiseTo(decodeResources(status["allocatedResources"]));
    }
}

void decodeContainerStates(const Field& statuses, api::PodStatus& pod) {
    for (const Field& status : statuses.items()) {
        const api::ContainerState state{status["name"].name(), status["state"]["waiting"]["reason"].name(),
                                        status["lastState"]["terminated"]["reason"].name(),
                                        status["restartCount"].count(), !status["ready"].flag(true)};
        if (state.restarts > 0 || !state.waitsFor.empty()) pod.containers.push_back(state);
        for (const Field& resource : status["allocatedResourcesStatus"].items())
            for (const Field& device : resource["resources"].items())
                if (device["health"].text() == "Unhealthy")
                    pod.unhealthyDevices.push_back({resource["name"].name(), device["resourceID"].name()});
    }
}

api::NodeCondition decodeNodeCondition(const Field& field) {
    using Status = api::NodeCondition::Status;
    const std::string_view status = field["status"].text();
    api::NodeCondition condition{field["type"].name(), status == "True"    ? Status::True
                                                       : status == "False" ? Status::False
                                                                           : Status::Unknown};
    // Of one that is known to be as it should be there is no more to tell, and a snapshot keeps no more.
    if (condition.type == "Ready" ? condition.status == Status::True
                                  : health::isUnderstood(condition.type) && !health::faultOf(condition))
        return condition;
    condition.reason = field["reason"].keep(Use::Message).name();
    condition.message = field["message"].keep(Use::Message).name();
    return condition;
}

api::PodStatus decodePodStatus(const Field& field) {
    api::PodStatus status;
    if (!field) return status;
    if (field["phase"].text() != "Unknown")
        status.phase = field["phase"].oneOf("Pending Running Succeeded Failed", api::Phase::Pending);
    status.reason = field["reason"].name();
    if (field["message"]) status.message = field["message"].keep(Use::Message).text();
    for (const Field& condition : field["conditions"].items()) {
        if (condition["type"].text() != "PodScheduled" || condition["status"].text() != "False") continue;
        status.unschedulable = condition["reason"].text() == "Unschedulable";
        status.message = condition["message"].keep(Use::Message).text();
    }
    for (const char* list : {"initContainerStatuses", "containerStatuses"}) decodeContainerStates(field[list], status);
    status.startedAt = field["startTime"].timestamp();
    status.nominatedNode = field["nominatedNodeName"].name();
    status.generatedClaims = decodeGeneratedClaims(field["resourceClaimStatuses"]);
    status.extendedResourceClaim = field["extendedResourceClaimStatus"]["resourceClaimName"].name();
    return status;
}

} // namespace

MadeObject decodeNode(const Field& root) {
    auto node = std::make_shared<api::Node>();
    const Field spec = root["spec"].allow("taints unschedulable podCIDR podCIDRs providerID configSource externalID");
    node->taints = spec["taints"].list(decodeNodeTaint);
    node->unschedulable = spec["unschedulable"].flag();

    const Field status =
        root["status"].allow("capacity allocatable conditions phase addresses daemonEndpoints nodeInfo "
                             "images volumesInUse volumesAttached config runtimeHandlers features "
                             "declaredFeatures");
    node->capacity = decodeResources(status["capacity"]);
    node->allocatable = decodeResources(status["allocatable"]);
    if (node->allocatable.empty()) node->allocatable = node->capacity;
    node->capacity.fillFrom(node->allocatable);
    if (!node->allocatable.find(api::names::kPods))
        status["allocatable"].warn("gives no number of pods, so no pod can be placed on this node; add pods: 110");
    for (const Field& field : status["conditions"].items()) {
        const api::NodeCondition& condition = node->conditions.emplace_back(decodeNodeCondition(field));
        if (condition.type != "Ready") continue;
        node->ready = condition.status == api::NodeCondition::Status::True;
        node->lastHeardAt = field["lastHeartbeatTime"].timestamp();
    }
    for (const Field& image : status["images"].items())
        for (const Name name : image["names"].names()) node->images.push_back({name, image["sizeBytes"].integer()});
    node->declaredFeatures = status["declaredFeatures"].names();
    node->kubeletVersion = status["nodeInfo"]["kubeletVersion"].name();
    if (const auto parts = split(node->kubeletVersion.view(), '.'); parts.size() >= 2)
        node->kubeletMinor = static_cast<int>(parseInteger(parts[1]).value_or(0));
    return node;
}

MadeObject decodePod(const Field& root) {
    auto pod = std::make_shared<api::Pod>();
    api::PodSpec spec = decodePodSpec(root["spec"]);
    raiseToAllocated(root["status"]["containerStatuses"], spec);
    raiseToAllocated(root["status"]["initContainerStatuses"], spec);
    checkKaiFraction(root["metadata"], spec);
    pod->spec = std::make_shared<const api::PodSpec>(std::move(spec));
    pod->status = decodePodStatus(root["status"]);
    return pod;
}

MadeObject decodeEvent(const Field& root) {
    auto event = std::make_shared<api::RecordedEvent>();
    const Field about = root["involvedObject"];
    event->about = {{}, about["kind"].name(), about["namespace"].name(), about["name"].name()};
    event->reason = root["reason"].name();
    event->source = root["source"]["component"].name(root["reportingComponent"].text());
    event->message = root["message"].keep(Use::Message).text();
    event->count = std::max({1, root["count"].count(), root["series"]["count"].count()});
    event->lastSeenAt = std::max({root["lastTimestamp"].timestamp(), root["eventTime"].timestamp(),
                                  root["series"]["lastObservedTime"].timestamp()});
    return event;
}

} // namespace stowage::manifest
