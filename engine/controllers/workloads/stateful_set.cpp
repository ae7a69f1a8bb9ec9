#include "engine/controllers/workloads/own_volumes.hpp"
#include "engine/controllers/workloads/reconciler.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

using cluster::PodId;

class StatefulSetReconciler final : public Copyable<StatefulSetReconciler, Reconciler> {
public:
    void reconcile(Client& client) override {
        const auto set = client.object<api::StatefulSet>();
        if (!m_settled || set->partition == 0) m_settled = set;
        client.want(set->replicas);
        const std::map<int, PodId> pods = byOrdinal(client, *set);
        if (fill(client, *set, pods) && trim(client, *set, pods) && set->rolling) update(client, *set, pods);
    }

private:
    static std::map<int, PodId> byOrdinal(Client& client, const api::StatefulSet& set) {
        std::map<int, PodId> pods;
        for (const PodId id : client.self().pods) {
            cluster::Pod& pod = client.world().cluster.edit(id);
            if (pod.revision == 0) pod.revision = set.pod.revision;
            if (const auto ordinal = parseInteger(pod.name.view().substr(pod.name.view().rfind('-') + 1)))
                pods[static_cast<int>(*ordinal)] = id;
        }
        return pods;
    }

    /// Each of these gives whether the next step may be taken.
    bool fill(Client& client, const api::StatefulSet& set, const std::map<int, PodId>& pods) const {
        static const Name kPodName("statefulset.kubernetes.io/pod-name"), kPodIndex("apps.kubernetes.io/pod-index");
        for (int ordinal = set.firstOrdinal; ordinal < set.firstOrdinal + set.replicas; ++ordinal) {
            const auto pod = pods.find(ordinal);
            if (pod == pods.end()) {
                const std::string name = fmt::format("{}-{}", set.key.name, ordinal);
                const api::PodTemplate& from = ordinal - set.firstOrdinal < set.partition ? m_settled->pod : set.pod;
                const api::Labels labels{{kPodName, Name(name)}, {kPodIndex, Name(std::to_string(ordinal))}};
                if (!client.createPod({from, name, labels, ordinal,
                                       withVolumes(client.world(), set.volumeTemplates, *from.spec, set.key.ns, name)}))
                    return false;
            }
            if (!set.parallel && (pod == pods.end() || !client.cluster()[pod->second].isReady())) return false;
        }
        return true;
    }

    static bool trim(Client& client, const api::StatefulSet& set, const std::map<int, PodId>& pods) {
        for (auto pod = pods.rbegin(); pod != pods.rend(); ++pod) {
            if (pod->first >= set.firstOrdinal && pod->first < set.firstOrdinal + set.replicas) continue;
            client.deletePod(pod->second, "Its StatefulSet was scaled down");
            if (!set.parallel) return false;
        }
        return true;
    }

    static void update(Client& client, const api::StatefulSet& set, const std::map<int, PodId>& pods) {
        if (client.cluster().release().has(api::Gate::MaxUnavailableStatefulSet))
            return updateSeveral(client, set, pods);
        for (int ordinal = set.firstOrdinal + set.replicas; ordinal-- > set.firstOrdinal + set.partition;) {
            const auto found = pods.find(ordinal);
            if (found == pods.end()) return;
            const cluster::Pod& pod = client.cluster()[found->second];
            if (pod.revision != set.pod.revision) return client.deletePod(pod.id, "Its StatefulSet has a new template");
            if (!pod.isReady()) return;
        }
    }

    static void updateSeveral(Client& client, const api::StatefulSet& set, const std::map<int, PodId>& pods) {
        const auto ready =
            std::count_if(pods.lower_bound(set.firstOrdinal), pods.lower_bound(set.firstOrdinal + set.replicas),
                          [&client](const auto& pod) { return client.cluster()[pod.second].isReady(); });
        auto allowed = std::max(1, set.maxUnavailable.roundedDown(set.replicas)) - (set.replicas - ready);
        for (auto at = pods.rbegin(); at != pods.rend() && at->first >= set.firstOrdinal + set.partition; ++at) {
            const cluster::Pod& pod = client.cluster()[at->second];
            if (pod.revision == set.pod.revision || pod.terminating) continue;
            // Replacing a pod that is not ready makes no more unavailable.
            if ((set.parallel && !pod.isReady()) || allowed-- > 0)
                client.deletePod(pod.id, "Its StatefulSet has a new template");
        }
    }

    /// The last version with no partition: pods below a partition are made from it.
    std::shared_ptr<const api::StatefulSet> m_settled;
};

} // namespace

std::unique_ptr<Reconciler> makeStatefulSetReconciler() {
    return std::make_unique<StatefulSetReconciler>();
}

} // namespace stowage::controllers
