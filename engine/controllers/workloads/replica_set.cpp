#include "engine/controllers/workloads/reconciler.hpp"

namespace stowage::controllers {
namespace {

class ReplicaSetReconciler final : public Copyable<ReplicaSetReconciler, Reconciler> {
public:
    void reconcile(Client& client) override {
        const auto set = client.object<api::ReplicaSet>();
        const std::vector<cluster::PodId> active = client.activePods();
        client.want(set->replicas);
        int missing = set->replicas - static_cast<int>(active.size());
        client.deleteSurplus(active, -missing, "Its ReplicaSet was scaled down");
        while (missing > 0 && client.createPod({set->pod, set->key.name.str() + "-"})) --missing;
    }
};

} // namespace

std::unique_ptr<Reconciler> makeReplicaSetReconciler() {
    return std::make_unique<ReplicaSetReconciler>();
}

} // namespace stowage::controllers
