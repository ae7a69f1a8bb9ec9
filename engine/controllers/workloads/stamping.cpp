#include "engine/controllers/workloads/reconciler.hpp"
#include "engine/manifest/decode/kind_table.hpp"

namespace stowage::controllers {
namespace {

/// Keeps the pods `NAME-SET-I`. A kind that ends does so once each of them has succeeded.
class StampingReconciler final : public Copyable<StampingReconciler, Reconciler> {
public:
    void podEnded(const World& world, const cluster::Pod& pod) override {
        if (pod.phase == api::Phase::Succeeded && ends(*world.cluster[pod.owner].object)) m_succeeded.insert(pod.name);
    }

    void reconcile(Client& client) override {
        const auto workload = client.object<api::StampedWorkload>();
        std::map<Name, cluster::PodId> surplus;
        for (const cluster::PodId pod : client.self().pods) surplus[client.cluster()[pod].name] = pod;
        int wanted = 0;
        bool mayCreate = true;
        for (const api::PodSet& set : workload->sets) {
            for (int i = 0; i < set.count; ++i) {
                const Name name(fmt::format("{}-{}-{}", workload->key.name, set.name, i));
                if (m_succeeded.contains(name)) continue;
                ++wanted;
                if (!workload->suspended && surplus.erase(name) == 0 && mayCreate)
                    mayCreate = client.createPod({set.pod, name.str(), set.marks, i});
            }
        }
        for (const auto& [name, pod] : surplus)
            client.deletePod(pod, fmt::format("Its {} no longer wants it", workload->key.kind));
        client.want(workload->suspended ? 0 : wanted);
        if (workload->suspended)
            client.holdBack(fmt::format("{} suspended", workload->key.kind), cluster::Suspended{});
        else if (wanted == 0 && ends(*workload))
            client.finish(api::Phase::Succeeded);
    }

private:
    static bool ends(const api::Object& object) {
        return manifest::hasLife(object.key, manifest::Kind::Work::Life::Ends);
    }

    std::set<Name> m_succeeded;
};

} // namespace

std::unique_ptr<Reconciler> makeStampingReconciler() {
    return std::make_unique<StampingReconciler>();
}

} // namespace stowage::controllers
