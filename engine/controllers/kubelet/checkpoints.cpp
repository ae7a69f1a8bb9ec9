#include "engine/controllers/kubelet/checkpoints.hpp"

#include "engine/cluster/gpu_use.hpp"

namespace stowage::controllers {
namespace {

bool movesAsOne(const api::Timing& timing) {
    return timing.lockstep.value_or(false) && timing.checkpointInterval;
}

} // namespace

Duration Checkpoints::rollBack(World& world, cluster::Pod& pod) {
    cluster::Progress& progress = pod.progress;
    const Duration done = progress.at(world.now), interval = pod.timing.checkpointInterval.value_or(Duration{0});
    if (interval > Duration{0}) progress.saved = std::max(progress.saved, done - done % interval);

    const Duration lost = std::max(Duration{0}, done - progress.saved);
    cluster::Workload& root = world.cluster.edit(pod.root);
    root.workLost += lost;
    const auto [gpus, isNew] = m_gpus.try_emplace(pod.id);
    if (isNew) gpus->second = gpusOf(world.cluster, pod);
    root.gpuSecondsLost += toSeconds(lost) * gpus->second;
    progress.since = world.now;
    progress.done = progress.saved - pod.timing.restartTime.value_or(Duration{0});
    return progress.saved;
}

std::vector<cluster::PodId> Checkpoints::loseWork(World& world, cluster::PodId id) {
    cluster::Pod& pod = world.cluster.edit(id);
    // A server that never ends has no work to lose.
    if (!pod.timing.duration && !pod.timing.checkpointInterval) return {};
    const bool hadWorked =
        pod.progress.at(world.now) != pod.progress.saved - pod.timing.restartTime.value_or(Duration{0});
    const Duration saved = rollBack(world, pod);
    m_gpus.erase(id);
    if (!movesAsOne(pod.timing)) {
        m_saved[pod.root].push_back(saved);
        return {};
    }
    m_saved[pod.root] = {saved};
    if (!hadWorked) return {};
    std::vector<cluster::PodId> peers = world.cluster.podsUnder(pod.root);
    std::erase_if(peers,
                  [&](cluster::PodId peer) { return peer == id || world.cluster[peer].phase != api::Phase::Running; });
    for (const cluster::PodId peer : peers) rollBack(world, world.cluster.edit(peer));
    return peers;
}

void Checkpoints::resume(cluster::Pod& pod) {
    const auto saved = m_saved.find(pod.root);
    if (saved == m_saved.end()) return;
    pod.progress.saved = saved->second.front();
    pod.progress.done = pod.progress.saved - pod.timing.restartTime.value_or(Duration{0});
    if (!movesAsOne(pod.timing)) saved->second.pop_front();
    if (saved->second.empty()) m_saved.erase(saved);
}

} // namespace stowage::controllers
