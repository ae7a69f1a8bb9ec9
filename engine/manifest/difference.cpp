#include "engine/manifest/difference.hpp"

#include <algorithm>
#include <unordered_set>

namespace stowage::manifest {

Difference differenceOf(const Document& before, const Document& after) {
    // Edits replace in place, remove, and add at the end, so one pass over both finds them.
    Difference difference;
    std::vector<ManifestPtr> put;
    auto kept = after.manifests().begin();
    for (const ManifestPtr& old : before.manifests()) {
        if (kept == after.manifests().end() || (*kept != old && (*kept)->key != old->key))
            difference.removed.push_back(old->key);
        else if (const ManifestPtr& current = *kept++; current != old)
            put.push_back(current);
    }
    put.insert(put.end(), kept, after.manifests().end());
    difference.put.put(put);
    return difference;
}

Document withDifference(const Document& before, const Difference& difference) {
    const std::unordered_set<api::ObjectKey> removed(difference.removed.begin(), difference.removed.end());
    std::vector<ManifestPtr> kept;
    std::size_t ofObjects = 0;
    for (const ManifestPtr& manifest : before.manifests()) {
        if (!removed.contains(manifest->key)) kept.push_back(manifest);
        ofObjects += manifest->notices.size();
    }
    Document after;
    const Notices notices = before.notices();
    for (std::size_t i = 0; i + ofObjects < notices.size(); ++i) after.addNotice(notices[i]);
    after.put(kept);
    after.put(difference.put.manifests());
    return after;
}

} // namespace stowage::manifest
