#include "engine/analysis/explain/remedies/remedies.hpp"
#include "engine/api/storage.hpp"

#include <algorithm>

namespace stowage::analysis::remedies {
namespace {

void supplyVolumeClaim(Situation& situation, Name name) {
    const cluster::Registry& objects = situation.cluster.objects();
    if (const Name meant = nearestName(name, namesOf(objects.all<api::PersistentVolumeClaim>(situation.ns)));
        !meant.empty())
        situation.propose(situation.onObjects(FixKind::Correct,
                                              fmt::format("correct claimName from {} to {}", name, meant),
                                              replacing("claimName", name, meant)));
    Value spec = Value::map({{"accessModes", Value::list({textValue("ReadWriteOnce")})}});
    setField(spec, "resources.requests.storage", textValue("1Gi"));
    situation.propose(
        creating(newObject("v1", "PersistentVolumeClaim", situation.ns, name, std::move(spec)), ", empty and of 1Gi"));
}

/// For a claim that nothing serves: a class that can make its volume, or else the volume.
void supplyVolume(Situation& situation, const api::PersistentVolumeClaim& claim) {
    const cluster::Registry& objects = situation.cluster.objects();
    const Name own = claim.storageClass.value_or(Name());
    if (claim.volume.empty() && !objects.find<api::StorageClass>(own))
        for (const api::StorageClass* other : objects.all<api::StorageClass>())
            situation.propose(editing(
                FixKind::Correct, fmt::format("give the claim {} the StorageClass {}", claim.key.name, other->key.name),
                {claim.key}, setting("spec.storageClassName", textValue(other->key.name))));

    const Name name = claim.volume.empty() ? Name(fmt::format("{}-{}", claim.key.ns, claim.key.name)) : claim.volume;
    if (objects.find<api::PersistentVolume>(name)) return;
    Value spec = Value::map(
        {{"capacity", Value::map({{"storage", textValue(claim.request.toString())}})},
         {"claimRef", Value::map({{"namespace", textValue(claim.key.ns)}, {"name", textValue(claim.key.name)}})}});
    for (const Name mode : claim.accessModes) spec.member("accessModes").append(textValue(mode));
    if (!own.empty()) spec.set("storageClassName", textValue(own));
    if (!claim.volumeMode.empty()) spec.set("volumeMode", textValue(claim.volumeMode));
    situation.propose(
        creating(newObject("v1", "PersistentVolume", {}, name, std::move(spec)),
                 fmt::format(" for the claim {}, on storage that every server can reach", claim.key.name)));
}

} // namespace

void ofVolumes(Situation& situation) {
    if (!situation.pod) return;
    const cluster::Pod& pod = situation.cluster[situation.pod];
    const bool isUnserved = (situation.refusal && situation.refusal->plugin != api::Plugin::DynamicResources) ||
                            std::ranges::any_of(situation.nearestKinds(), [](const Prospect* prospect) {
                                return prospect->find(cluster::Cause::NoVolumeToBind) != nullptr;
                            });
    for (const api::ClaimedVolume& volume : pod.spec->volumes) {
        if (!isUnserved || (volume.ephemeral && situation.podIsFuture)) continue;
        const Name name = pod.claimOf(volume);
        if (const auto* claim = situation.cluster.objects().find<api::PersistentVolumeClaim>(situation.ns, name))
            supplyVolume(situation, *claim);
        else
            supplyVolumeClaim(situation, name);
    }
}

} // namespace stowage::analysis::remedies
