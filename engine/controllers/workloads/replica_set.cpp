#include "engine/controllers/workloads/reconciler.hpp"

namespace stowage::controllers {
namespace {

class ReplicaSetReconciler final : public Copyable<ReplicaSetReconciler, Reconciler> {
public:
    void reconcile(Steering& steering) override {
        const auto set = steering.object<api::ReplicaSet>();
        const std::vector<cluster::PodId> active = steering.activePods();
        steering.want(set->replicas);
        int missing = set->replicas - static_cast<int>(active.size());
        steering.deleteSurplus(active, -missing, "Its ReplicaSet was scaled down");
        while (missing > 0 && steering.createPod({set->pod, set->key.name.str() + "-"})) --missing;
    }
};

} // namespace

std::unique_ptr<Reconciler> makeReplicaSetReconciler() {
    return std::make_unique<ReplicaSetReconciler>();
}

} // namespace stowage::controllers
