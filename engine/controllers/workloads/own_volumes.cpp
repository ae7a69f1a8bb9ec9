#include "engine/controllers/workloads/own_volumes.hpp"

namespace stowage::controllers {

std::shared_ptr<const api::PodSpec>
withVolumes(World& world, const std::vector<std::shared_ptr<const api::PersistentVolumeClaim>>& templates,
            const api::PodSpec& from, Name ns, const std::string& podName) {
    if (templates.empty()) return nullptr;
    auto spec = std::make_shared<api::PodSpec>(from);
    for (const auto& volumeTemplate : templates) {
        auto claim = std::make_shared<api::PersistentVolumeClaim>(*volumeTemplate);
        claim->key.ns = ns;
        claim->key.name = Name(fmt::format("{}-{}", volumeTemplate->key.name, podName));
        std::erase_if(spec->volumes,
                      [&](const api::ClaimedVolume& volume) { return volume.name == volumeTemplate->key.name; });
        spec->volumes.push_back({volumeTemplate->key.name, claim->key.name});
        if (world.cluster.objects().find<api::PersistentVolumeClaim>(claim->key.ns, claim->key.name)) continue;
        world.cluster.putObject(claim);
        world.changes.push_back({.type = Change::Type::ObjectApplied, .object = claim});
    }
    return spec;
}

} // namespace stowage::controllers
