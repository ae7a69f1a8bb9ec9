#include "engine/analysis/review/gpu_demand.hpp"
#include "engine/analysis/review/parts.hpp"
#include "engine/analysis/review/recorded_words.hpp"
#include "engine/analysis/review/wording.hpp"
#include "engine/cluster/gpu_use.hpp"
#include "engine/simulation/assessment.hpp"
#include "engine/simulation/obstacles.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <unordered_map>

namespace stowage::analysis::review {
namespace {

using cluster::ConditionPtr;
using cluster::WaitingOn;

/// Sums of shares are equal whatever their order.
std::int64_t inMillionths(double gpus) {
    return std::llround(gpus * 1e6);
}

/// The message of a pod that the cluster had not placed.
const std::string* recordedOf(const cluster::Pod& pod) {
    if (!pod.source || pod.source->status.phase != api::Phase::Pending || !pod.source->spec->nodeName.empty())
        return nullptr;
    const std::optional<std::string>& message = pod.source->status.message;
    return message && !message->empty() ? &*message : nullptr;
}

class Survey {
public:
    Survey(Review& review, const controllers::World& world, const manifest::Document& document, const Filter& filter)
        : m_review(review), m_cluster(world.cluster), m_filter(filter), m_demand(m_cluster), m_obstacles(world),
          m_recorded(m_cluster, document) {}

    void run() {
        for (const cluster::Workload& workload : m_cluster.workloads())
            if (!workload.owner) addWorkload(workload);
        for (const cluster::Pod& pod : m_cluster.pods())
            if (const std::string* recorded = recordedOf(pod); recorded && !pod.source->deleting)
                addMessages(pod, *recorded);
        for (Cause& cause : m_review.causes) finish(cause);
        std::ranges::stable_sort(m_review.causes, std::greater(), [](const Cause& cause) {
            return std::pair(inMillionths(cause.gpus), cause.pods + cause.missingPods);
        });
        std::ranges::stable_sort(m_review.messages, {},
                                 [](const Messages& each) { return std::pair(each.agreement, -each.count); });
    }

private:
    bool accepts(const cluster::Workload& root, std::optional<State> state, const cluster::Pod* pod = nullptr) const {
        const api::Object& object = *root.object;
        return m_filter.acceptsTenant(object.key.ns) && m_filter.acceptsAnyOf({State::Waiting, state}) &&
               (m_filter.acceptsName(object.key.name, object.labels) ||
                (pod && m_filter.acceptsName(pod->name, pod->labels)));
    }

    void addWorkload(const cluster::Workload& root) {
        const simulation::Assessment assessment = simulation::assess(m_cluster, root.id);
        if (assessment.state != cluster::WorkloadState::Waiting) return;
        ++m_review.totals.waitingWorkloads;
        m_placesOfWorkload.clear();
        // While a queue holds a workload, its pods' gates are only the means.
        const ConditionPtr& withheld = root.withheld;
        bool hasWaitingPod = false;
        for (const cluster::PodId id : m_cluster.podsUnder(root.id)) {
            const cluster::Pod& pod = m_cluster[id];
            if (pod.stuck)
                addPod(root, pod, simulation::explainStuck(m_cluster, pod));
            else if (pod.phase == api::Phase::Pending && !pod.terminating)
                addPod(root, pod, withheld ? withheld : pod.why ? pod.why : assessment.why);
            else
                continue;
            hasWaitingPod = true;
        }
        const GpuDemand::Lack lack = m_demand.lackOf(root.id, withheld ? 0 : assessment.wantedPods);
        if (lack.pods == 0 && hasWaitingPod) return;

        // The pods that a StatefulSet has yet to make wait for what its first one does.
        const ConditionPtr why = m_obstacles.behind(assessment);
        Messages messages{.workload = root.object->key, .own = why->message};
        if (!assessment.waitingPod) messages.recorded = m_recorded.of(root.id);
        if (messages.recorded) {
            messages.agreement = agreementOf(m_cluster, *messages.recorded, messages.own);
            ++m_review.totals.messages[static_cast<std::size_t>(messages.agreement)];
        }
        m_review.totals.gpusBlocked += lack.gpus;
        if (!accepts(root, {})) return;
        if (messages.recorded) m_review.messages.push_back(messages);
        WaitingWork& work = workFor(why);
        if (work.pods == 0) work.messages = std::move(messages);
        work.missingPods += lack.pods;
        work.gpus += lack.gpus;
    }

    void addPod(const cluster::Workload& root, const cluster::Pod& pod, const ConditionPtr& why) {
        const double gpus = pod.stuck ? gpusOf(m_cluster, pod) : m_demand.ofPod(pod);
        m_review.totals.gpusBlocked += gpus;
        if (!accepts(root, pod.stuck ? State::Stuck : State::Pending, &pod)) return;
        const ConditionPtr cause = m_obstacles.behind(why, pod.id);
        WaitingWork& work = workFor(cause);
        if (work.pods++ == 0 && cause->reading) {
            work.messages = {root.object->key, pod.name, 1, {}, {}, Agreement::OwnReading};
            if (const std::string* recorded = recordedOf(pod)) work.messages.recorded = *recorded;
        } else if (work.pods == 1) {
            work.messages = {
                root.object->key, pod.name, 1, {}, pod.why && !pod.stuck ? pod.why->message : why->message};
            if (const std::string* recorded = pod.stuck ? nullptr : recordedOf(pod)) {
                work.messages.recorded = *recorded;
                work.messages.agreement = agreementOf(m_cluster, *recorded, work.messages.own);
            }
        }
        work.gpus += gpus;
    }

    /// Of the workload that is being looked at.
    WaitingWork& workFor(const ConditionPtr& why) {
        const auto [known, isNewCondition] = m_known.try_emplace(why);
        auto& [cause, sentence] = known->second;
        if (isNewCondition) {
            sentence = why->sentence();
            const auto [entry, isNew] =
                m_causeOfPattern.try_emplace({why->waitingOn, sentence.pattern()}, m_review.causes.size());
            if (isNew) m_review.causes.push_back({why->waitingOn, entry->first.second});
            cause = entry->second;
        }
        std::vector<WaitingWork>& work = m_review.causes[cause].work;
        const auto [place, isNew] = m_placesOfWorkload.try_emplace(cause, work.size());
        if (isNew) work.push_back({.why = sentence});
        return work[place->second];
    }

    void addMessages(const cluster::Pod& pod, const std::string& recorded) {
        const bool starts = !pod.nodeName.empty();
        if ((pod.ended() && !starts) || (pod.why && pod.why->as<cluster::UnknownScheduler>())) return;
        const std::string own = starts    ? fmt::format("It fits, and starts on {}", pod.nodeName)
                                : pod.why ? pod.why->message
                                          : "";
        const auto [verdict, isNewPair] = m_agreements.try_emplace({recorded, own}, Agreement::Starts);
        if (isNewPair && !starts) verdict->second = agreementOf(m_cluster, recorded, own);
        const Agreement agreement = verdict->second;
        ++m_review.totals.messages[static_cast<std::size_t>(agreement)];

        const cluster::Workload& root = m_cluster[pod.root];
        if (!accepts(root, starts ? State::Running : State::Pending, &pod)) return;
        const auto [row, isNew] = m_rows.try_emplace({pod.root, recorded, agreement}, m_review.messages.size());
        if (isNew)
            m_review.messages.push_back({root.object->key, pod.name, 1, recorded, own, agreement});
        else
            ++m_review.messages[row->second].count;
    }

    void finish(Cause& cause) const {
        std::ranges::stable_sort(cause.work, {}, [](const WaitingWork& work) {
            return std::tuple(-inMillionths(work.gpus), -work.pods - work.missingPods, work.messages.workload.ns,
                              work.messages.workload.name);
        });
        std::set<Name> tenants;
        std::vector<const cluster::Sentence*> sentences;
        for (const WaitingWork& work : cause.work) {
            cause.pods += work.pods;
            cause.missingPods += work.missingPods;
            cause.gpus += work.gpus;
            tenants.insert(work.messages.workload.ns);
            sentences.push_back(&work.why);
        }
        cause.tenants.assign(tenants.begin(), tenants.end());
        cause.title = spanning(sentences);
    }

    Review& m_review;
    const cluster::Cluster& m_cluster;
    const Filter& m_filter;
    GpuDemand m_demand;
    simulation::Obstacles m_obstacles;
    RecordedWords m_recorded;
    std::map<ConditionPtr, std::pair<std::size_t, cluster::Sentence>> m_known; ///< Its cause, and how it reads.
    std::map<std::pair<WaitingOn, std::string>, std::size_t> m_causeOfPattern;
    std::map<std::size_t, std::size_t> m_placesOfWorkload; ///< By cause.
    std::map<std::pair<std::string_view, std::string>, Agreement> m_agreements;
    std::map<std::tuple<cluster::WorkloadId, std::string_view, Agreement>, std::size_t> m_rows;
};

} // namespace

void addWaitingWork(Review& review, const controllers::World& world, const manifest::Document& document,
                    const Filter& filter) {
    Survey(review, world, document, filter).run();
}

} // namespace stowage::analysis::review
