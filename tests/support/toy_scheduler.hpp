#pragma once

#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/tenancy.hpp"
#include "engine/manifest/decode/field.hpp"
#include "engine/manifest/decode/kind_table.hpp"
#include "engine/placement/diagnosis.hpp"
#include "engine/simulation/schedulers.hpp"

/// All of a scheduler, `toy`. It ignores taints, uses only nodes labelled `toy=yes`, takes the first that fits, and
/// holds each namespace to the GPUs of the Budget of its name.
namespace stowage::test::toy {

inline const Name kGpu("nvidia.com/gpu");

struct Budget : api::Object {
    std::int64_t gpus = 0;
};

inline std::shared_ptr<api::Object> decodeBudget(const manifest::Field& root) {
    const auto budget = std::make_shared<Budget>();
    budget->gpus = root["spec"]["gpus"].quantity().units();
    return budget;
}

class ToyScheduler final : public controllers::Scheduler {
public:
    ToyScheduler() {
        m_profile.enabled[api::Plugin::TaintToleration] = false;
        manifest::addKind({"toy.example.com", "Budget", manifest::Kind::Scope::Cluster, decodeBudget});
        simulation::addScheduler(*this);
    }

    Name usualName() const override { return Name("toy"); }
    std::string title(Name) const override { return "Toy"; }
    placement::Rules rules(const cluster::Cluster&, Name) const override { return {m_profile, wantLabel}; }
    std::unique_ptr<controllers::Controller> start(const controllers::Settings&) const override;

private:
    static cluster::Verdict wantLabel(const placement::Question&, const cluster::Node& node) {
        if (node.labels().valueOf(Name("toy")) == "yes") return {};
        return {{cluster::Cause::OwnRule, Name("the label toy=yes")}};
    }

    api::SchedulerProfile m_profile;
};

inline const ToyScheduler kScheduler;

class ToyLoop final : public controllers::Copyable<ToyLoop> {
public:
    void observe(const controllers::World& world, const controllers::Change& change) override {
        if (change.pod && kScheduler.isFor(world, world.cluster[change.pod])) m_pods.insert(change.pod);
    }

    bool act(controllers::World&) override { return false; }

    bool settle(controllers::World& world) override {
        return std::ranges::any_of(m_pods, [&](cluster::PodId pod) {
            return world.cluster[pod].phase == api::Phase::Pending && tryPod(world, world.cluster[pod]);
        });
    }

    void describe(const controllers::World& world, controllers::Tenancy& tenancy) const override {
        for (const Budget* budget : world.cluster.objects().all<Budget>())
            tenancy.queues.push_back({.name = budget->key.name,
                                      .key = budget->key,
                                      .apiVersion = budget->apiVersion,
                                      .quotas = {{.resource = kGpu,
                                                  .used = static_cast<double>(usedBy(world, budget->key.name)),
                                                  .limit = budget->gpus,
                                                  .limitPath = {"spec", "gpus"}}},
                                      .namespaces = {budget->key.name}});
    }

    std::vector<cluster::WorkloadId> holdersOf(const controllers::World& world,
                                               const cluster::QuotaShort& shortage) const override {
        std::vector<cluster::WorkloadId> holders;
        for (const cluster::PodId id : m_pods)
            if (const cluster::Pod& pod = world.cluster[id]; pod.node && pod.ns == shortage.queueName)
                holders.push_back(pod.root);
        return holders;
    }

private:
    std::int64_t usedBy(const controllers::World& world, Name ns) const {
        std::int64_t used = 0;
        for (const cluster::PodId id : m_pods)
            if (const cluster::Pod& pod = world.cluster[id]; pod.node && pod.ns == ns)
                used += pod.shape->requests[kGpu];
        return used;
    }

    bool tryPod(controllers::World& world, const cluster::Pod& pod) const {
        const auto refuse = [&](cluster::WaitingOn waitingOn, std::string message, cluster::Reason cause) {
            return explainPod(
                world, pod.id,
                cluster::share({waitingOn, Name("Unschedulable"), std::move(message), std::move(cause), "Toy"}));
        };
        const std::int64_t wanted = pod.shape->requests[kGpu], used = usedBy(world, pod.ns);
        if (const auto* budget = world.cluster.objects().find<Budget>(pod.ns); budget && used + wanted > budget->gpus)
            return refuse(cluster::WaitingOn::Quota, "over the limit",
                          cluster::QuotaShort{.limit = cluster::QuotaShort::Limit::Capability,
                                              .queue = budget->key,
                                              .queueName = pod.ns,
                                              .lacks = {{kGpu,
                                                         {},
                                                         Quantity::fromUnits(wanted),
                                                         Quantity::fromUnits(budget->gpus - used),
                                                         Quantity::fromUnits(budget->gpus)}},
                                              .isOfAdmission = false});
        placement::Kernel kernel;
        placement::Attempt attempt(kernel, world.cluster, pod.id, rulesFor(world, pod));
        for (const cluster::NodeId node : world.cluster.nodeOrder()) {
            if (attempt.refusal() || attempt.filter(node)) continue;
            cluster::Transaction transaction(world.cluster);
            attempt.place(node, transaction);
            transaction.commit();
            bindPod(world, pod.id);
            return true;
        }
        const placement::Diagnosis diagnosis = diagnose(attempt, world.cluster.nodeOrder());
        return refuse(cluster::WaitingOn::Scheduler, diagnosis.message(), diagnosis.cause());
    }

    std::set<cluster::PodId> m_pods;
};

inline std::unique_ptr<controllers::Controller> ToyScheduler::start(const controllers::Settings&) const {
    return std::make_unique<ToyLoop>();
}

} // namespace stowage::test::toy
