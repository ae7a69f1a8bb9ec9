#include "engine/analysis/review/recorded_words.hpp"

#include "engine/manifest/decode/common.hpp"

namespace stowage::analysis::review {
namespace {

std::optional<std::string> complaintOf(const manifest::Manifest& witness) {
    const manifest::Value tree = witness.tree();
    manifest::Findings findings{&tree};
    return manifest::decodeComplaint(manifest::Field(findings));
}

} // namespace

void RecordedWords::index() {
    m_witnesses.emplace();
    for (const manifest::ManifestPtr& manifest : m_document.manifests()) {
        const api::ObjectKey& key = manifest->key;
        if (!manifest->object || manifest->object->createdAt == 0) continue;
        if (key.kind == "ReplicaSet" || key.kind == "Deployment") {
            (*m_witnesses)[key].push_back(manifest.get());
        } else if (const auto& owner = manifest->object->controller;
                   owner && (key.kind == "Workload" || key.kind == "PodGroup")) {
            (*m_witnesses)[{api::groupOf(owner->apiVersion.view()), owner->kind, key.ns, owner->name}].push_back(
                manifest.get());
        }
    }
}

std::optional<std::string> RecordedWords::of(cluster::WorkloadId root) {
    if (!m_witnesses) index();
    std::optional<std::string> found;
    m_cluster.visitTree(root, [&](const cluster::Workload& part) {
        const auto witnesses = m_witnesses->find(part.object->key);
        for (std::size_t i = 0; witnesses != m_witnesses->end() && !found && i < witnesses->second.size(); ++i)
            found = complaintOf(*witnesses->second[i]);
    });
    return found;
}

} // namespace stowage::analysis::review
