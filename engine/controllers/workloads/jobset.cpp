#include "engine/controllers/api_server/objects.hpp"
#include "engine/controllers/workloads/exclusive_topology.hpp"
#include "engine/controllers/workloads/operator_parts.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

using cluster::WorkloadId;
using FailureAction = api::JobSetSpec::FailureRule::Action;

/// One of the Jobs that a set should have.
struct Slot {
    std::size_t replicated = 0;
    int index = 0;
    Name name;
    WorkloadId job; ///< Not set until it is made.
};

std::vector<Slot> slotsOf(const Client& client, const api::JobSet& set) {
    std::unordered_map<Name, WorkloadId> jobs;
    for (const WorkloadId child : client.children()) jobs[client.cluster()[child].object->key.name] = child;
    std::vector<Slot> slots;
    for (std::size_t replicated = 0; replicated < set.spec.jobs.size(); ++replicated) {
        for (int index = 0; index < set.spec.jobs[replicated].replicas; ++index) {
            const Name name(fmt::format("{}-{}-{}", set.key.name, set.spec.jobs[replicated].name, index));
            slots.push_back({replicated, index, name, jobs[name]});
        }
    }
    return slots;
}

bool covers(const std::vector<Name>& names, Name name) {
    return names.empty() || std::ranges::count(names, name) > 0;
}

bool hasEnded(const Client& client, const Slot& slot, api::Phase outcome) {
    return slot.job && client.cluster()[slot.job].outcome == outcome;
}

bool hasSucceeded(const Client& client, const api::JobSetSpec& spec, const std::vector<Slot>& slots) {
    int targets = 0, successes = 0;
    for (const Slot& slot : slots) {
        if (!covers(spec.successTargets, spec.jobs[slot.replicated].name)) continue;
        ++targets;
        successes += hasEnded(client, slot, api::Phase::Succeeded) ? 1 : 0;
    }
    return successes > 0 && (spec.succeedsWithAny || successes == targets);
}

/// The first dependency that holds a replicated job back, or null.
const api::ReplicatedJob::Dependency* unmetDependency(const Client& client, const api::ReplicatedJob& replicated,
                                                      const std::vector<Slot>& slots) {
    for (const auto& dependency : replicated.dependencies) {
        for (const Slot& slot : slots) {
            if (slot.replicated != dependency.on) continue;
            const bool isMet = dependency.complete ? hasEnded(client, slot, api::Phase::Succeeded)
                                                   : slot.job && isReady(client.cluster(), client.cluster()[slot.job]);
            if (!isMet) return &dependency;
        }
    }
    return nullptr;
}

class JobSetReconciler final : public Copyable<JobSetReconciler, Reconciler> {
public:
    void reconcile(Client& client) override {
        const auto set = client.object<api::JobSet>();
        m_restarts = std::max(m_restarts, set->restarts);
        m_countedRestarts = std::max(m_countedRestarts, set->countedRestarts);
        if (finishAsRecorded(client, set->end)) return;

        for (const Slot& slot : slotsOf(client, *set))
            if (!client.self().outcome && hasEnded(client, slot, api::Phase::Failed) &&
                !client.cluster()[slot.job].deleted)
                handleFailure(client, set->spec, slot);
        const std::vector<Slot> slots = slotsOf(client, *set);
        if (!client.self().outcome && hasSucceeded(client, set->spec, slots)) client.finish(api::Phase::Succeeded);
        if (client.self().outcome) return deleteUnfinished(client, "Its JobSet has finished");

        createJobs(client, *set, slots);
        followSuspension(client, set->spec, slots);
    }

private:
    void handleFailure(Client& client, const api::JobSetSpec& spec, const Slot& slot) {
        const auto fail = [&](std::string_view reason, std::string_view cause) {
            client.finish(api::Phase::Failed, reason,
                          fmt::format("jobset failed due to {} (first failed job: {})", cause, slot.name));
        };
        if (!spec.hasFailurePolicy) return fail("FailedJobs", "one or more job failures");
        const cluster::ConditionPtr why = client.cluster()[slot.job].blocked;
        const auto rule = std::ranges::find_if(spec.failureRules, [&](const api::JobSetSpec::FailureRule& r) {
            return covers(r.reasons, why ? why->reason : Name()) && covers(r.targets, spec.jobs[slot.replicated].name);
        });
        const FailureAction action = rule == spec.failureRules.end() ? FailureAction::RestartAll : rule->action;
        if (action == FailureAction::Fail)
            return fail("FailJobSetFailurePolicyAction", "FailJobSet failure policy action");
        if (action == FailureAction::RestartAll || action == FailureAction::RestartJob) {
            if (m_countedRestarts >= spec.maxRestarts)
                return fail("ReachedMaxRestarts", "reaching max number of restarts");
            ++m_countedRestarts;
        }
        const bool restartsAll = action == FailureAction::RestartAll || action == FailureAction::RestartAllFreely;
        m_restarts += restartsAll ? 1 : 0;
        for (const WorkloadId job : restartsAll ? client.children() : std::vector{slot.job})
            deleteWorkload(client.world(), job, fmt::format("Its JobSet restarts after the failure of {}", slot.name));
    }

    void createJobs(Client& client, const api::JobSet& set, const std::vector<Slot>& slots) const {
        const std::set<Name> lingering = sweepChildren(client);
        std::vector<const api::ReplicatedJob::Dependency*> unmet;
        for (const api::ReplicatedJob& replicated : set.spec.jobs)
            unmet.push_back(unmetDependency(client, replicated, slots));
        for (const Slot& slot : slots) {
            if (slot.job) continue;
            if (const auto* dependency = unmet[slot.replicated]) {
                // A step that is meant to come later is nothing that the set lacks.
                if (dependency->complete) continue;
                const Name awaited = set.spec.jobs[dependency->on].name;
                client.holdBack(fmt::format("Waiting for replicated job {} to be ready", awaited),
                                cluster::HeldByController{cluster::HeldByController::Awaits::Job, awaited});
            } else if (set.spec.blockingRestart ? !lingering.empty() : lingering.contains(slot.name)) {
                client.holdBack("Waiting for the Jobs of the last attempt to be deleted",
                                cluster::HeldByController{cluster::HeldByController::Awaits::Restart});
            } else {
                createIfNameIsFree(client, jobFor(client, set, slot, &slot - slots.data()));
            }
        }
    }

    static void followSuspension(Client& client, const api::JobSetSpec& spec, const std::vector<Slot>& slots) {
        for (const Slot& slot : slots)
            if (slot.job) setSuspended<api::Job>(client, slot.job, spec.suspended);
        if (spec.suspended) client.holdBack("jobset is suspended", cluster::Suspended{});
    }

    std::shared_ptr<api::Job> jobFor(const Client& client, const api::JobSet& set, const Slot& slot,
                                     std::ptrdiff_t globalIndex) const {
        const auto label = [](std::string_view name) { return Name(fmt::format("jobset.sigs.k8s.io/{}", name)); };
        const api::ReplicatedJob& replicated = set.spec.jobs[slot.replicated];
        const api::Labels labels{{label("jobset-name"), set.key.name},
                                 {label("replicatedjob-name"), replicated.name},
                                 {label("replicatedjob-replicas"), numberLabel(replicated.replicas)},
                                 {label("job-index"), numberLabel(slot.index)},
                                 {label("job-global-index"), numberLabel(globalIndex)},
                                 {label("restart-attempt"), numberLabel(m_restarts)},
                                 {kJobKeyLabel, keyFor(set.key.ns, slot.name.view())}};
        auto job = makeJob(client, slot.name, replicated.job);
        job->labels.setAll(labels);
        job->spec.pod.labels.setAll(labels);
        job->spec.suspended = set.spec.suspended;
        for (const api::Labels* annotations : {&set.annotations, &replicated.job.annotations})
            if (const Name* key = annotations->find(api::kExclusiveJobTopology))
                job->spec.pod.annotations.set(api::kExclusiveJobTopology, *key);
        return job;
    }

    int m_restarts = 0;
    int m_countedRestarts = 0; ///< Those that count towards `maxRestarts`.
};

} // namespace

std::unique_ptr<Reconciler> makeJobSetReconciler() {
    return std::make_unique<JobSetReconciler>();
}

} // namespace stowage::controllers
