#include "engine/simulation/unmodelled_work.hpp"

#include "engine/api/workloads.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

namespace stowage::simulation {
namespace {

using manifest::Document;
using manifest::ManifestPtr;
using manifest::Value;

/// An owner is in its dependent's namespace, which may have been left to the default.
api::ObjectKey ownerKey(std::string_view apiVersion, Name kind, Name ns, Name name) {
    return {api::groupOf(apiVersion), kind, ns.empty() ? Name("default") : ns, name};
}

api::ObjectKey ownerKey(const manifest::Manifest& owner) {
    return ownerKey(owner.apiVersion.view(), owner.key.kind, owner.key.ns, owner.key.name);
}

/// What controls a pod or a modelled workload, perhaps through some of `unmodelled`.
std::set<api::ObjectKey> ownersOfWork(const Document& document, const std::vector<ManifestPtr>& unmodelled) {
    std::set<api::ObjectKey> owners;
    for (const ManifestPtr& each : document.manifests())
        if (const api::ObjectPtr& object = each->object;
            object && object->controller &&
            (api::as<api::Pod>(object) || dynamic_cast<const api::Workload*>(object.get())))
            owners.insert(ownerKey(object->controller->apiVersion.view(), object->controller->kind, object->key.ns,
                                   object->controller->name));
    std::set<ManifestPtr> climbed;
    for (std::size_t before = 0; before != owners.size();) {
        before = owners.size();
        for (const ManifestPtr& each : unmodelled) {
            if (!owners.contains(ownerKey(*each)) || !climbed.insert(each).second) continue;
            const Value tree = each->tree();
            for (const Value& owner : tree["metadata"]["ownerReferences"].children())
                owners.insert(ownerKey(owner["apiVersion"].text(), Name(owner["kind"].text()), each->key.ns,
                                       Name(owner["name"].text())));
        }
    }
    return owners;
}

/// Whether a HorizontalPodAutoscaler's or a ScaledObject's minimum is above its target's replicas.
bool addsReplicas(const std::unordered_map<api::ObjectKey, ManifestPtr>& workloads, const manifest::Manifest& scaler) {
    if (!isOneOf(scaler.key.kind.view(), "HorizontalPodAutoscaler ScaledObject")) return false;
    const Value tree = scaler.tree();
    const Value &spec = tree["spec"], &reference = spec["scaleTargetRef"];
    const auto textOr = [](const Value& value, std::string_view fallback) {
        return value.isNull() ? fallback : std::string_view(value.text());
    };
    const auto target = workloads.find(ownerKey(textOr(reference["apiVersion"], "apps/v1"),
                                                Name(textOr(reference["kind"], "Deployment")), scaler.key.ns,
                                                Name(reference["name"].text())));
    return target != workloads.end() && parseInteger(textOr(spec["minReplicas"], spec["minReplicaCount"].text())) >
                                            parseInteger(textOr(target->second->tree()["spec"]["replicas"], "1"));
}

} // namespace

UnmodelledWork::UnmodelledWork(const Document& document) {
    std::vector<ManifestPtr> unmodelled;
    std::ranges::copy_if(document.manifests(), std::back_inserter(unmodelled),
                         [](const ManifestPtr& each) { return !each->object && !each->notices.empty(); });
    if (unmodelled.empty()) return;

    const std::set<api::ObjectKey> owners = ownersOfWork(document, unmodelled);
    std::unordered_map<api::ObjectKey, ManifestPtr> workloads;
    for (const ManifestPtr& each : document.manifests())
        if (dynamic_cast<const api::Workload*>(each->object.get())) workloads.emplace(each->key, each);
    for (const ManifestPtr& each : unmodelled)
        if (owners.contains(ownerKey(*each)))
            m_covered.insert(each->notices.begin(), each->notices.end());
        else if (addsReplicas(workloads, *each))
            m_scaling.insert(each->notices.begin(), each->notices.end());
}

Notices UnmodelledWork::noticesOf(const Document& document) const {
    Notices notices = document.notices();
    for (Notice& notice : notices)
        notice.leavesWorkOut = m_scaling.contains(notice) || (notice.leavesWorkOut && !m_covered.contains(notice));
    return notices;
}

} // namespace stowage::simulation
