#include "engine/placement/filters/volumes.hpp"

#include "engine/api/names.hpp"
#include "engine/cluster/volume_matching.hpp"

#include <algorithm>

namespace stowage::placement {
namespace {

using api::Plugin;

/// An old volume says where it is by labels, with `__` between several zones.
bool isInZoneOf(const api::PersistentVolume& volume, const cluster::Node& node) {
    static const std::pair<Name, Name> kKeys[] = {
        {api::names::kZone, Name("failure-domain.beta.kubernetes.io/zone")},
        {api::names::kRegion, Name("failure-domain.beta.kubernetes.io/region")}};
    const auto valueIn = [](const api::Labels& labels, const auto& keys) {
        return labels.find(keys.first) ? labels.valueOf(keys.first) : labels.valueOf(keys.second);
    };
    if (std::ranges::all_of(kKeys, [&](const auto& keys) { return valueIn(node.labels(), keys).empty(); })) return true;
    return std::ranges::all_of(kKeys, [&](const auto& keys) {
        const Name allowed = valueIn(volume.labels, keys);
        return allowed.empty() ||
               fmt::format("__{}__", allowed).find(fmt::format("__{}__", valueIn(node.labels(), keys))) !=
                   std::string::npos;
    });
}

Name driverOf(const cluster::Registry& objects, const api::PersistentVolumeClaim& claim) {
    if (const auto* volume = objects.find<api::PersistentVolume>(claim.volume)) return volume->csiDriver;
    const api::StorageClass* storageClass = cluster::storageClassOf(objects, claim);
    return storageClass ? storageClass->provisioner : Name();
}

} // namespace

VolumeFilter::VolumeFilter(const Question& question, Census&) : m_question(question) {
    m_refusal = gatherClaims();
    if (m_exclusive.empty()) return;
    for (const cluster::NodeId node : question.cluster.nodeOrder())
        for (const cluster::PodId other : question.cluster[node].pods) count(question.cluster[other], {}, 1);
}

std::optional<Refusal> VolumeFilter::gatherClaims() {
    const cluster::Registry& objects = m_question.cluster.objects();
    std::optional<Refusal> later;
    for (const api::ClaimedVolume& volume : m_question.pod.spec->volumes) {
        const Name name = m_question.pod.claimOf(volume);
        const api::ObjectKey key = api::keyOf("", "PersistentVolumeClaim", m_question.pod.ns, name);
        const auto* claim = objects.find<Claim>(key.ns, name);
        // Each of these looks the claim up, and the first that runs says so.
        const Plugin first = m_question.runs(Plugin::VolumeRestrictions) ? Plugin::VolumeRestrictions
                             : m_question.runs(Plugin::VolumeBinding)    ? Plugin::VolumeBinding
                                                                         : Plugin::VolumeZone;
        if (!claim)
            return Refusal{first, fmt::format("persistentvolumeclaim \"{}\" not found", name),
                           cluster::MissingObject{key}};
        if (std::ranges::count(claim->accessModes, Name("ReadWriteOncePod")) > 0) m_exclusive.push_back(name);

        const api::StorageClass* storageClass = cluster::storageClassOf(objects, *claim);
        if (claim->deleting) {
            later = {Plugin::VolumeBinding, fmt::format("persistentvolumeclaim \"{}\" is being deleted", name),
                     cluster::BeingDeleted{key}};
        } else if (claim->volume.empty() && storageClass && storageClass->waitsForConsumer) {
            m_unbound.push_back(claim);
        } else if (claim->volume.empty()) {
            later = {Plugin::VolumeBinding, "pod has unbound immediate PersistentVolumeClaims",
                     cluster::UnboundVolume{name}};
        } else if (const auto* bound = objects.find<api::PersistentVolume>(claim->volume)) {
            m_bound.push_back(bound);
        } else if (!later) {
            later = {Plugin::VolumeZone, fmt::format("persistentvolume \"{}\" not found", claim->volume),
                     cluster::MissingObject{api::keyOf("", "PersistentVolume", {}, claim->volume)}};
        }
    }
    return later;
}

void VolumeFilter::count(const cluster::Pod& pod, cluster::NodeId, int sign) {
    if (m_exclusive.empty() || pod.ns != m_question.pod.ns) return;
    for (const api::ClaimedVolume& volume : pod.spec->volumes)
        m_exclusiveUsers += sign * static_cast<int>(std::ranges::count(m_exclusive, pod.claimOf(volume)));
}

std::optional<Rejection> VolumeFilter::checkLimits(const cluster::Node& node) const {
    const cluster::Registry& objects = m_question.cluster.objects();
    const auto* csiNode = objects.find<api::CsiNode>(node.name);
    if (!csiNode) return std::nullopt;
    for (const api::CsiNode::Driver& driver : csiNode->drivers) {
        if (!driver.mostVolumes) continue;
        std::set<api::NamespacedName> attached;
        const auto attach = [&](const cluster::Pod& pod) {
            for (const api::ClaimedVolume& volume : pod.spec->volumes)
                if (const auto* claim = objects.find<Claim>(pod.ns, pod.claimOf(volume));
                    claim && driverOf(objects, *claim) == driver.name)
                    attached.insert(claim->namespacedName());
        };
        for (const cluster::PodId other : node.pods) attach(m_question.cluster[other]);
        const std::size_t before = attached.size();
        attach(m_question.pod);
        if (attached.size() > before && std::ssize(attached) > *driver.mostVolumes)
            return Rejection{.cause = Cause::TooManyVolumes,
                             .subject = driver.name,
                             .wanted = std::ssize(attached),
                             .found = *driver.mostVolumes,
                             .preemptionMayHelp = true};
    }
    return std::nullopt;
}

std::vector<std::shared_ptr<api::PersistentVolume>> VolumeFilter::volumesFor(const cluster::Node& node) const {
    std::vector<std::shared_ptr<api::PersistentVolume>> volumes;
    std::vector<Name> taken;
    for (const Claim* claim : m_unbound) {
        auto volume = cluster::volumeFor(m_question.cluster.objects(), *claim, node.object.get(), taken);
        if (!volume) break;
        taken.push_back(volume->key.name);
        volumes.push_back(std::move(volume));
    }
    return volumes;
}

Verdict VolumeFilter::check(cluster::NodeId id) const {
    const cluster::Node& node = m_question.cluster[id];
    if (m_exclusiveUsers > 0 && m_question.runs(Plugin::VolumeRestrictions))
        return {{.cause = Cause::VolumeInUse, .subject = m_exclusive[0], .preemptionMayHelp = true}};
    if (m_question.runs(Plugin::NodeVolumeLimits))
        if (const auto rejection = checkLimits(node)) return {*rejection};

    Verdict verdict;
    if (m_question.runs(Plugin::VolumeBinding)) {
        const auto unreachable = std::ranges::find_if(m_bound, [&node](const api::PersistentVolume* volume) {
            return volume->nodeAffinity && !volume->nodeAffinity->matches(node.name, node.labels());
        });
        if (unreachable != m_bound.end()) verdict.push_back({Cause::VolumeNodeAffinity, (*unreachable)->key.name});
        if (const std::size_t served = volumesFor(node).size(); served < m_unbound.size())
            verdict.push_back({Cause::NoVolumeToBind, m_unbound[served]->key.name});
    }
    if (verdict.empty() && m_question.runs(Plugin::VolumeZone))
        for (const api::PersistentVolume* volume : m_bound)
            if (!isInZoneOf(*volume, node)) return {{Cause::VolumeZone, volume->key.name}};
    return verdict;
}

void VolumeFilter::bind(const cluster::Node& node, cluster::Transaction& transaction) const {
    const auto volumes = volumesFor(node);
    for (std::size_t i = 0; i < volumes.size(); ++i) {
        transaction.put(volumes[i]);
        transaction.put(cluster::boundTo(*m_unbound[i], *volumes[i]));
    }
}

} // namespace stowage::placement
