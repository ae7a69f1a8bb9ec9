#include "engine/manifest/decode/kinds.hpp"

#include "engine/api/cloud_groups.hpp"
#include "engine/api/names.hpp"
#include "engine/core/text.hpp"
#include "engine/manifest/decode/cloud_kinds.hpp"
#include "engine/manifest/decode/common.hpp"
#include "engine/manifest/decode/decoders.hpp"
#include "engine/manifest/decode/hami_kinds.hpp"
#include "engine/manifest/decode/kind_table.hpp"
#include "engine/manifest/decode/kueue_kinds.hpp"
#include "engine/manifest/decode/name_forms.hpp"
#include "engine/manifest/decode/unread_work.hpp"
#include "engine/manifest/decode/volcano_kinds.hpp"
#include "engine/manifest/health/signs.hpp"

#include <algorithm>

namespace stowage::manifest {
namespace {

constexpr std::string_view kKindsWithNoBearing =
    "ConfigMap Secret ServiceAccount Role RoleBinding ClusterRole ClusterRoleBinding Endpoints EndpointSlice Event "
    "Ingress IngressClass NetworkPolicy Lease ControllerRevision CustomResourceDefinition APIService "
    "ComponentStatus CertificateSigningRequest FlowSchema PriorityLevelConfiguration CSIDriver VolumeAttachment "
    "IPAddress ServiceCIDR ServiceMonitor PodMonitor PrometheusRule Certificate Issuer ClusterIssuer Gateway "
    "GatewayClass HTTPRoute GRPCRoute Kustomization PodMetrics NodeMetrics VolumeSnapshot VolumeSnapshotClass "
    "BindRequest";

std::string describeUnknownKind(std::string_view apiVersion, std::string_view name) {
    std::vector<std::string_view> names;
    for (const Kind& kind : modelledKinds()) names.push_back(kind.name);
    std::string message = fmt::format("{} {} is not modelled, so it has no effect on this run", apiVersion, name);
    const auto nearest = std::ranges::find(modelledKinds(), nearestWord(name, names), &Kind::name);
    if (nearest != modelledKinds().end())
        message +=
            fmt::format("; the nearest known kind is {} {}", nearest->apiVersion(nearest->versions[0]), nearest->name);
    return message;
}

/// The loosest rule that any modelled kind has: a DNS subdomain.
void checkName(const Field& field) {
    if (!isSubdomain(field.text()))
        field.warn("the API server would refuse it: a name has at most 253 lower-case letters, digits, '-' and '.', "
                   "and starts and ends with a letter or a digit");
}

/// Only a few are read. Null for the others.
const Kind* kindOfConfigMap(const Field& root, const Kind& ofExpander) {
    const auto decodedBy = [&ofExpander](decltype(Kind::decode) decode) {
        Kind kind = ofExpander;
        kind.decode = decode;
        return kind;
    };
    static const Kind kOfVolcano = decodedBy(decodeVolcanoConfigMap), kStatus = decodedBy(decodeAutoscalerStatus),
                      kOfHami = decodedBy(decodeHamiConfigMap);
    const std::string_view name = root["metadata"]["name"].text();
    if (name == "cluster-autoscaler-priority-expander") return &ofExpander;
    if (isHamiConfigMap(root.peek())) return &kOfHami;
    return name == api::kAutoscalerStatusName ? &kStatus : isVolcanoConfigMap(root.peek()) ? &kOfVolcano : nullptr;
}

Name nameOf(const Field& root, const Kind* kind) {
    const Field metadata = root["metadata"];
    if (const std::string_view name = metadata["name"].text(); !name.empty()) return Name(name);
    if (const std::string_view prefix = metadata["generateName"].text(); !prefix.empty())
        return Name(std::string(prefix) + nameSuffix(mixHash(root.findings().file.hash(), root.location().line)));
    if (kind && kind->decode != decodeSchedulerConfiguration && kind->decode != decodeScenario &&
        kind->decode != decodeKueueConfiguration)
        metadata["name"].required();
    return {};
}

} // namespace

Decoded decodeObject(const Value& tree, Name file, Reads* reads) {
    Findings findings{.root = &tree, .file = file, .reads = reads};
    const Field root(findings);
    if (!tree.isMap()) return {.faults = {{Severity::Error, root.location(), {}, "expected a Kubernetes object"}}};

    const Name apiVersion = root["apiVersion"].required().keep(Use::Term).name(),
               kindName = root["kind"].required().keep(Use::Term).name();
    api::ObjectKey key{api::groupOf(apiVersion.view()), kindName};
    const Kind* kind = findKind(key.group.view(), kindName.view());
    if (kind && kindName == "ConfigMap") kind = kindOfConfigMap(root, *kind);
    if (kindName == "Event" && !health::isKeptEvent(tree["reason"].text())) kind = nullptr;
    const bool isOtherWebhook = kind && kind->decode == decodeHamiWebhook && !hasHamiWebhook(tree);
    if (isOtherWebhook) kind = nullptr;
    key.name = nameOf(root, kind);
    if (!kind || kind->scope == Kind::Scope::Namespaced)
        key.ns = root["metadata"]["namespace"].name(kind ? "default" : "");
    if (kind) key.group = Name(kind->group);
    findings.object = toString(key);
    for (Notice& fault : findings.faults) fault.object = findings.object;

    MadeObject object;
    if (kind) {
        if (!kind->fields.empty()) root.allow(fmt::format("apiVersion kind metadata {}", kind->fields));
        if (!isOneOf(kind->group, "stowage eksctl.io") && kindName != "Event") checkName(root["metadata"]["name"]);
        object = kind->decode(root);
        object->apiVersion = apiVersion;
        object->key = key;
        object->location = root.location();
        decodeMetadata(root["metadata"], *object);
        // What a cluster has stored, it has taken.
        if (object->createdAt == 0) object->gatedFaults = std::move(findings.gatedFaults);
    } else if (isOtherWebhook) {
        root.warn("no webhook but HAMi's is modelled, so it has no effect on this run");
    } else if (!isOneOf(kindName.view(), kKindsWithNoBearing)) {
        const std::string message = describeUnknownKind(apiVersion.view(), kindName.view());
        isUnreadWorkload(tree) ? leaveOut(root, message) : root.warn(message);
    } else if (kindName == "Kustomization" && changesWork(tree)) {
        leaveOut(root, "what it patches or brings in is not read; give the output of kubectl kustomize instead");
    }
    return {key, apiVersion, std::move(object), std::move(findings.faults), std::move(findings.notices)};
}

std::vector<KindVersions> listModelledKinds() {
    std::vector<KindVersions> kinds;
    for (const Kind& kind : modelledKinds()) {
        if (!kind.isInSnapshots) continue;
        KindVersions& listed = kinds.emplace_back(KindVersions{kind.name});
        for (const Kind::Version& version : kind.versions) listed.apiVersions.push_back(kind.apiVersion(version));
    }
    return kinds;
}

std::optional<std::string> replacementVersion(const api::Object& object, int minor) {
    const Kind* kind = findKind(object.key.group.view(), object.key.kind.view());
    if (!kind) return std::nullopt;
    const std::string_view written = object.apiVersion.view().substr(object.apiVersion.view().find('/') + 1);
    const auto isServed = [minor](const Kind::Version& version) {
        return minor >= version.since && minor <= version.until;
    };
    for (const Kind::Version& version : kind->versions)
        if (version.name == written && isServed(version)) return std::nullopt;
    const auto served = std::ranges::find_if(kind->versions, isServed);
    return served == kind->versions.end() ? "" : kind->apiVersion(*served);
}

} // namespace stowage::manifest
