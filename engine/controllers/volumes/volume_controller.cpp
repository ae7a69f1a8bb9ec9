#include "engine/controllers/volumes/volume_controller.hpp"

#include "engine/cluster/volume_matching.hpp"

namespace stowage::controllers {
namespace {

using VolumeClaim = api::PersistentVolumeClaim;

class VolumeController final : public Copyable<VolumeController> {
public:
    void observe(const World& world, const Change& change) override {
        if (change.type == Change::Type::PodCreated && !world.cluster[change.pod].spec->volumes.empty())
            m_pods.push_back(change.pod);
        if (change.type == Change::Type::PodEnded && world.cluster[change.pod].terminating &&
            !world.cluster[change.pod].spec->volumes.empty())
            m_deletedPods.push_back(change.pod);
        if (change.type != Change::Type::ObjectApplied) return;
        if (const auto claim = api::as<VolumeClaim>(change.object);
            claim && claim->volume.empty() && !claim->recordedPending)
            m_toBind.insert(claim->namespacedName());
        else if (api::as<api::PersistentVolume>(change.object) || api::as<api::StorageClass>(change.object))
            m_toBind.merge(m_unbound);
    }

    bool act(World& world) override {
        if (m_deletedPods.empty() && m_pods.empty() && m_toBind.empty()) return false;
        for (const cluster::PodId pod : std::exchange(m_deletedPods, {}))
            deleteEphemeralClaims(world, world.cluster[pod]);
        for (const cluster::PodId pod : std::exchange(m_pods, {})) makeEphemeralClaims(world, world.cluster[pod]);
        while (const auto claim = takeFirst(m_toBind)) bind(world, *claim);
        return true;
    }

private:
    /// The volume goes too: whether it is deleted or only Released, no other claim can have it.
    static void deleteEphemeralClaims(World& world, const cluster::Pod& pod) {
        const cluster::Registry& objects = world.cluster.objects();
        for (const api::ClaimedVolume& volume : pod.spec->volumes) {
            const auto* claim = volume.ephemeral ? objects.find<VolumeClaim>(pod.ns, pod.claimOf(volume)) : nullptr;
            if (!claim) continue;
            if (const auto* bound = objects.find<api::PersistentVolume>(claim->volume))
                world.cluster.removeObject(*bound);
            world.cluster.removeObject(*claim);
        }
    }

    void makeEphemeralClaims(World& world, const cluster::Pod& pod) {
        for (const api::ClaimedVolume& volume : pod.spec->volumes) {
            if (!volume.ephemeral || world.cluster.objects().find<VolumeClaim>(pod.ns, pod.claimOf(volume))) continue;
            auto claim = std::make_shared<VolumeClaim>(*volume.ephemeral);
            claim->key.ns = pod.ns;
            claim->key.name = pod.claimOf(volume);
            world.cluster.putObject(claim);
            m_toBind.insert(claim->namespacedName());
        }
    }

    void bind(World& world, api::NamespacedName name) {
        const cluster::Registry& objects = world.cluster.objects();
        const auto* claim = objects.find<VolumeClaim>(name.ns, name.name);
        if (!claim || !claim->volume.empty()) return;
        const api::StorageClass* storageClass = cluster::storageClassOf(objects, *claim);
        if (storageClass && storageClass->waitsForConsumer) return;
        const auto volume = cluster::volumeFor(objects, *claim, nullptr);
        if (!volume) {
            m_unbound.insert(name);
            return;
        }
        if (storageClass && !objects.find<api::PersistentVolume>(volume->key.name))
            world.notice(storageClass->notice(
                Severity::Warning, "it makes a volume before its pod has a node, in a zone that cannot be "
                                   "known; such a volume is taken to reach every node that the class allows"));
        const api::ObjectPtr bound = cluster::boundTo(*claim, *volume);
        world.cluster.putObject(volume);
        world.cluster.putObject(bound);
    }

    std::vector<cluster::PodId> m_pods;
    std::vector<cluster::PodId> m_deletedPods;
    std::set<api::NamespacedName> m_toBind;
    std::set<api::NamespacedName> m_unbound;
};

} // namespace

std::unique_ptr<Controller> makeVolumeController() {
    return std::make_unique<VolumeController>();
}

} // namespace stowage::controllers
