#include "engine/manifest/decode/pod_spec.hpp"

#include "engine/api/names.hpp"
#include "engine/api/pod_requests.hpp"
#include "engine/core/text.hpp"
#include "engine/manifest/decode/common.hpp"
#include "engine/manifest/decode/hami_kinds.hpp"
#include "engine/manifest/decode/kai_kinds.hpp"
#include "engine/manifest/decode/name_forms.hpp"

#include <algorithm>

namespace stowage::manifest {
namespace {

constexpr std::string_view kRequired = "requiredDuringSchedulingIgnoredDuringExecution";
constexpr std::string_view kPreferred = "preferredDuringSchedulingIgnoredDuringExecution";
constexpr std::string_view kAffinityFields =
    "requiredDuringSchedulingIgnoredDuringExecution preferredDuringSchedulingIgnoredDuringExecution";

void checkAmounts(const Field& field, const api::ResourceList& amounts) {
    for (const auto& [resource, amount] : amounts) {
        const std::string_view name = resource.view();
        const bool isBytes = resource == api::names::kMemory || resource == api::names::kEphemeralStorage;
        if (isBytes && !amount.isWhole())
            field[name].warn(
                fmt::format("fractional byte value \"{}\": m means thousandths of a byte, and Mi mebibytes",
                            field[name].value().text()));
        else if (api::isExtendedResource(resource) && !amount.isWhole())
            field[name].fail("must be a whole number");
        else if (!isBytes && resource != api::names::kCpu && !api::isHugePages(resource) && name.find('/') == name.npos)
            field[name].fail(
                "is not cpu, memory, ephemeral-storage or hugepages-SIZE, and has no domain (as nvidia.com/gpu has)");
    }
}

api::ContainerPort decodePort(const Field& field, bool hostNetwork) {
    field.allow("containerPort hostPort name protocol hostIP");
    field["protocol"].oneOf("TCP UDP SCTP", 0);
    const int containerPort = field["containerPort"].count(0, 0, 65535),
              hostPort = field["hostPort"].count(0, 0, 65535);
    const std::string_view address = field["hostIP"].text();
    return {field["protocol"].name("TCP"), Name(address == "0.0.0.0" ? "" : address),
            hostNetwork && hostPort == 0 ? containerPort : hostPort, containerPort};
}

api::Container decodeContainer(const Field& field, bool isInit, bool hostNetwork) {
    using Role = api::Container::Role;
    field.allow("name image resources ports env envFrom command args workingDir resizePolicy restartPolicy "
                "restartPolicyRules volumeMounts volumeDevices livenessProbe readinessProbe startupProbe lifecycle "
                "terminationMessagePath terminationMessagePolicy imagePullPolicy securityContext stdin stdinOnce tty");
    api::Container container{field["name"].required().name(), field["image"].name()};
    if (isInit) container.role = field["restartPolicy"].text() == "Always" ? Role::Sidecar : Role::Init;
    container.resources = decodeRequirements(field["resources"]);
    container.resources.requests.fillFrom(container.resources.limits);
    container.ports = field["ports"].list([&](const Field& port) { return decodePort(port, hostNetwork); });
    return container;
}

api::ClaimReference decodeClaimReference(const Field& field) {
    field.allow("name resourceClaimName resourceClaimTemplateName source");
    // Before 1.31 the two names stood under `source`.
    const Field source = field["source"] ? field["source"] : field;
    const api::ClaimReference reference{dnsLabel(field["name"].required()), source["resourceClaimName"].name(),
                                        source["resourceClaimTemplateName"].name()};
    if (reference.claim.empty() == reference.claimTemplate.empty())
        field.fail("must have exactly one of resourceClaimName and resourceClaimTemplateName");
    return reference;
}

std::vector<Name> decodeNodeFeatures(const Field& pod) {
    bool restartsAll = false;
    for (const char* list : {"initContainers", "containers"})
        for (const Field& container : pod[list].items())
            for (const Field& rule : container["restartPolicyRules"].items())
                restartsAll |= rule["action"].name() == "RestartAllContainers";
    std::vector<Name> features;
    if (restartsAll) features.push_back(api::names::kRestartAllFeature);
    if (pod["hostNetwork"].flag() && !pod["hostUsers"].flag(true)) features.push_back(api::names::kHostNetworkFeature);
    return features;
}

/// It peeks first, so that a snapshot keeps no other command or security context.
void decodeWhatHamiReads(const Field& pod, api::PodSpec& spec) {
    for (const char* list : {"initContainers", "containers"}) {
        for (const Field& container : pod[list].items()) {
            if (spec.privileged.empty() && container.peek()["securityContext"]["privileged"].text() == "true" &&
                container["securityContext"]["privileged"].flag())
                spec.privileged = container["name"].name();
            spec.hamiFlags.setAll(decodeHamiFlags(container));
        }
    }
}

api::PodAffinityTerm decodeAffinityTerm(const Field& field, int weight) {
    field.allow("labelSelector namespaces namespaceSelector topologyKey matchLabelKeys mismatchLabelKeys");
    return {field["labelSelector"].optional(decodeLabelSelector),
            field["namespaces"].names(),
            field["namespaceSelector"].optional(decodeLabelSelector),
            field["topologyKey"].required().name(),
            field["matchLabelKeys"].names(),
            field["mismatchLabelKeys"].names(),
            weight};
}

std::vector<api::PodAffinityTerm> decodePodAffinity(const Field& field) {
    field.allow(kAffinityFields);
    auto terms = field[kRequired].list([](const Field& term) { return decodeAffinityTerm(term, 0); });
    for (const Field& preferred : field[kPreferred].items()) {
        preferred.allow("weight podAffinityTerm");
        terms.push_back(
            decodeAffinityTerm(preferred["podAffinityTerm"], preferred["weight"].required().count(1, 1, 100)));
    }
    return terms;
}

void decodeVolumes(const Field& volumes, api::PodSpec& spec) {
    for (const Field& volume : volumes.items()) {
        volume["name"].keep();
        if (const Field claim = volume["persistentVolumeClaim"])
            spec.volumes.push_back({volume["name"].name(), claim["claimName"].required().name()});
        else if (const Field ephemeral = volume["ephemeral"])
            spec.volumes.push_back({volume["name"].name(), {}, decodeVolumeTemplate(ephemeral["volumeClaimTemplate"])});
        if (volume["hostPath"] || (volume["emptyDir"] && volume["emptyDir"]["medium"].text() != "Memory"))
            spec.nodeDisks.push_back(volume["name"].name());
        if (volume["emptyDir"] && spec.emptyDir.empty()) spec.emptyDir = volume["name"].name();
        for (const char* disk : {"gcePersistentDisk", "awsElasticBlockStore", "azureDisk", "rbd", "iscsi"})
            volume[disk].notModelled("a disk named in the pod does not limit where the pod goes");
    }
}

/// Pod-level limits stand in for requests that neither the pod nor its containers make.
void defaultPodRequests(api::PodSpec& spec) {
    if (spec.podResources.limits.empty()) return;
    const api::ResourceList ofContainers = containerTotal(spec, &api::ResourceRequirements::requests);
    for (const Name resource : {api::names::kCpu, api::names::kMemory})
        if (ofContainers.find(resource) && !spec.podResources.requests.find(resource))
            spec.podResources.requests[resource] = ofContainers.amountOf(resource);
    spec.podResources.requests.fillFrom(spec.podResources.limits);
}

/// Whether the API server would have written this member itself, or a controller added it.
bool isFilledIn(const Value& member) {
    constexpr std::string_view kDefaults =
        "dnsPolicy=ClusterFirst restartPolicy=Always schedulerName=default-scheduler terminationGracePeriodSeconds=30 "
        "terminationMessagePath=/dev/termination-log terminationMessagePolicy=File protocol=TCP defaultMode=420";
    return isOneOf(member.key(), "pod-template-hash creationTimestamp imagePullPolicy") ||
           isOneOf(member.key() + "=" + member.text(), kDefaults);
}

/// 0 for what is empty, and blind to the order of members, so that a stored template equals the one that was sent.
std::uint64_t contentHash(const Value& value) {
    std::uint64_t hash = value.text().empty() ? 0 : hashText(value.text());
    for (const Value& child : value.children()) {
        // `1000m` is stored as `1`.
        const Result<Quantity> amount =
            isOneOf(value.key(), "requests limits") ? Quantity::parse(child.text()) : Result<Quantity>(Quantity());
        const std::uint64_t childHash =
            amount && amount->sign() != 0 ? hashText(amount->toString()) : contentHash(child);
        if (value.isList())
            hash = mixHash(hash, childHash);
        else if (childHash != 0 && !isFilledIn(child))
            hash += mixHash(hashText(child.key()), childHash);
    }
    return hash;
}

} // namespace

api::ResourceRequirements decodeRequirements(const Field& field) {
    field.allow("requests limits claims");
    // They name the pod's claims, so a fix that changes those must see them.
    if (field.read())
        for (const Field& claim : field["claims"].items())
            for (const char* key : {"name", "request"}) claim[key].keep();
    api::ResourceRequirements resources{decodeResources(field["requests"]), decodeResources(field["limits"])};
    checkAmounts(field["requests"], resources.requests);
    checkAmounts(field["limits"], resources.limits);
    for (const auto& [resource, request] : resources.requests) {
        const Quantity* limit = resources.limits.find(resource);
        const Field place = field["requests"][resource.view()];
        if (limit && request > *limit)
            place.fail(fmt::format("{} is more than its limit of {}", request.toString(), limit->toString()));
        else if (api::isExtendedResource(resource) && (!limit || request != *limit))
            place.warn("the API server would refuse this without an equal limit; the request is used");
    }
    return resources;
}

api::NodeAffinity decodeNodeAffinity(const Field& field) {
    field.allow(kAffinityFields);
    const auto preferred = [](const Field& f) {
        f.allow("weight preference");
        return api::PreferredNodeTerm{f["weight"].required().count(1, 1, 100), decodeNodeSelectorTerm(f["preference"])};
    };
    return {field[kRequired].optional(decodeNodeSelector), field[kPreferred].list(preferred)};
}

api::SpreadConstraint decodeSpreadConstraint(const Field& field) {
    field.allow("maxSkew topologyKey whenUnsatisfiable labelSelector minDomains nodeAffinityPolicy nodeTaintsPolicy "
                "matchLabelKeys");
    return {field["topologyKey"].required().name(),
            field["maxSkew"].required().count(1, 1),
            field["whenUnsatisfiable"].required().oneOf("ScheduleAnyway DoNotSchedule", true),
            field["labelSelector"].optional(decodeLabelSelector),
            field["minDomains"].count(1, 1),
            field["nodeAffinityPolicy"].oneOf("Ignore Honor", true),
            field["nodeTaintsPolicy"].oneOf("Ignore Honor", false),
            field["matchLabelKeys"].names()};
}

std::vector<api::ClaimReference> decodeClaimReferences(const Field& field) {
    std::vector<api::ClaimReference> references;
    for (const Field& entry : field.items()) {
        const api::ClaimReference reference = decodeClaimReference(entry);
        if (std::ranges::count(references, reference.name, &api::ClaimReference::name) > 0)
            entry["name"].fail("is used twice");
        references.push_back(reference);
    }
    return references;
}

api::Labels decodeGeneratedClaims(const Field& field) {
    api::Labels claims;
    for (const Field& claim : field.items()) claims.set(claim["name"].name(), claim["resourceClaimName"].name());
    return claims;
}

void decodePlacement(const Field& field, api::PodSpec& spec) {
    spec.nodeSelector = decodeLabels(field["nodeSelector"]);
    const Field affinity = field["affinity"].allow("nodeAffinity podAffinity podAntiAffinity");
    spec.nodeAffinity = decodeNodeAffinity(affinity["nodeAffinity"]);
    spec.affinity = decodePodAffinity(affinity["podAffinity"]);
    spec.antiAffinity = decodePodAffinity(affinity["podAntiAffinity"]);
    spec.tolerations = field["tolerations"].list(decodeToleration);
    spec.schedulingGates =
        field["schedulingGates"].list([](const Field& gate) { return gate["name"].required().name(); });
    decodeVolumes(field["volumes"], spec);
}

api::PodSpec decodePodSpec(const Field& field) {
    field.required().allow(
        "containers initContainers restartPolicy terminationGracePeriodSeconds nodeSelector nodeName affinity "
        "tolerations schedulerName priority priorityClassName preemptionPolicy resourceClaims resources volumes "
        "topologySpreadConstraints schedulingGates schedulingGroup workloadRef runtimeClassName overhead hostNetwork "
        "activeDeadlineSeconds dnsPolicy dnsConfig enableServiceLinks securityContext serviceAccountName "
        "serviceAccount "
        "automountServiceAccountToken ephemeralContainers hostPID hostIPC hostUsers hostAliases hostname subdomain "
        "hostnameOverride setHostnameAsFQDN shareProcessNamespace imagePullSecrets readinessGates os "
        "evictionResponders");
    api::PodSpec spec;
    spec.hostNetwork = field["hostNetwork"].flag();
    for (const Field& container : field["initContainers"].items())
        spec.containers.push_back(decodeContainer(container, true, spec.hostNetwork));
    for (const Field& container : field["containers"].required().items())
        spec.containers.push_back(decodeContainer(container, false, spec.hostNetwork));
    spec.nodeFeatures = decodeNodeFeatures(field);
    decodeWhatHamiReads(field, spec);
    spec.podResources = decodeRequirements(field["resources"]);
    defaultPodRequests(spec);
    spec.overhead = decodeResources(field["overhead"]);
    spec.runtimeClass = field["runtimeClassName"].name();

    spec.nodeName = field["nodeName"].name();
    decodePlacement(field, spec);
    spec.spread = field["topologySpreadConstraints"].list(decodeSpreadConstraint);

    spec.schedulerName = field["schedulerName"].name(api::names::kDefaultScheduler.view());
    if (const Field link = field["schedulingGroup"].allow("podGroupName"))
        link.underGate(api::Gate::GenericWorkload,
                       [&] { spec.group.podGroup = subdomain(link["podGroupName"].required()); });
    if (const Field link = field["workloadRef"].allow("name podGroup podGroupReplicaKey"))
        spec.group = {link["podGroup"].required().name(), link["name"].required().name(),
                      link["podGroupReplicaKey"].name()};
    spec.priorityClass = field["priorityClassName"].name();
    spec.priority = field["priority"].optionalCount(std::numeric_limits<int>::min());
    spec.mayPreempt = field["preemptionPolicy"].optional(decodeMayPreempt);

    spec.claims = decodeClaimReferences(field["resourceClaims"]);
    spec.restartPolicy = field["restartPolicy"].oneOf("Always OnFailure Never", api::RestartPolicy::Always);
    spec.gracePeriod = field["terminationGracePeriodSeconds"].seconds().value_or(spec.gracePeriod);
    spec.activeDeadline = field["activeDeadlineSeconds"].seconds();
    return spec;
}

api::PodTemplate decodePodTemplate(const Field& field) {
    field.required().allow("metadata spec");
    api::Object metadata;
    decodeMetadata(field["metadata"], metadata);
    const std::uint64_t revision = revisionOf(field.peek());
    if (Reads::Read* read = field.read()) read->revision = revision;
    const auto spec = std::make_shared<const api::PodSpec>(decodePodSpec(field["spec"]));
    checkKaiFraction(field["metadata"], *spec);
    return {metadata.labels, metadata.annotations, metadata.timing, spec, revision};
}

std::uint64_t revisionOf(const Value& podTemplate) {
    return contentHash(podTemplate);
}

} // namespace stowage::manifest
