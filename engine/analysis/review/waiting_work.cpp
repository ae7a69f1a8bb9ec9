#include "engine/analysis/review/gpu_demand.hpp"
#include "engine/analysis/review/obstacles.hpp"
#include "engine/analysis/review/parts.hpp"
#include "engine/analysis/review/recorded_words.hpp"
#include "engine/analysis/review/wording.hpp"
#include "engine/cluster/gpu_use.hpp"
#include "engine/simulation/assessment.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <unordered_map>

namespace stowage::analysis::review {
namespace {

using cluster::Explanation;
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
    Survey(Review& review, const cluster::Cluster& cluster, const manifest::Document& document, const Filter& filter)
        : m_review(review), m_cluster(cluster), m_filter(filter), m_demand(cluster),
          m_obstacles(cluster, m_demand.offered()), m_recorded(cluster, document) {}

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
        const Explanation* withheld = root.withheld.get();
        bool hasWaitingPod = false;
        for (const cluster::PodId id : m_cluster.podsUnder(root.id)) {
            const cluster::Pod& pod = m_cluster[id];
            if (pod.stuck)
                addPod(root, pod, assessment.why->waitingOn == WaitingOn::Device ? *assessment.why : stuckness());
            else if (pod.phase == api::Phase::Pending && !pod.terminating)
                addPod(root, pod, withheld ? *withheld : pod.why ? *pod.why : *assessment.why);
            else
                continue;
            hasWaitingPod = true;
        }
        const GpuDemand::Lack lack = m_demand.lackOf(root.id, withheld ? 0 : assessment.wantedPods);
        if (lack.pods == 0 && hasWaitingPod) return;

        // The pods that a StatefulSet has yet to make wait for what its first one does.
        const Explanation& why = *assessment.why;
        const std::string& brief =
            assessment.waitingPod ? briefOf(m_cluster[assessment.waitingPod], why) : why.plainly();
        Messages messages{.workload = root.object->key, .own = why.message};
        if (!assessment.waitingPod) messages.recorded = m_recorded.of(root.id);
        if (messages.recorded) {
            messages.agreement = agreementOf(m_cluster, *messages.recorded, messages.own);
            ++m_review.totals.messages[static_cast<std::size_t>(messages.agreement)];
        }
        m_review.totals.gpusBlocked += lack.gpus;
        if (!accepts(root, {})) return;
        if (messages.recorded) m_review.messages.push_back(messages);
        WaitingWork& work = workFor(why.waitingOn, brief);
        if (work.pods == 0) work.messages = std::move(messages);
        work.missingPods += lack.pods;
        work.gpus += lack.gpus;
    }

    static const Explanation& stuckness() {
        static const Explanation kStuck{WaitingOn::Device, {}, "A pod is stuck on a dead device or server"};
        return kStuck;
    }

    const std::string& briefOf(const cluster::Pod& pod, const Explanation& why) {
        if (why.waitingOn != WaitingOn::Scheduler || why.reason != "Unschedulable" || pod.nominated)
            return why.plainly();
        const std::string& obstacle = m_obstacles.of(pod);
        return obstacle.empty() ? why.plainly() : obstacle;
    }

    void addPod(const cluster::Workload& root, const cluster::Pod& pod, const Explanation& why) {
        const double gpus = pod.stuck ? gpusOf(m_cluster, pod) : m_demand.ofPod(pod);
        m_review.totals.gpusBlocked += gpus;
        if (!accepts(root, pod.stuck ? State::Stuck : State::Pending, &pod)) return;
        WaitingWork& work = workFor(why.waitingOn, briefOf(pod, why));
        if (work.pods++ == 0) {
            work.messages = {root.object->key, pod.name, 1, {}, pod.why && !pod.stuck ? pod.why->message : why.message};
            if (const std::string* recorded = pod.stuck ? nullptr : recordedOf(pod)) {
                work.messages.recorded = *recorded;
                work.messages.agreement = agreementOf(m_cluster, *recorded, work.messages.own);
            }
        }
        work.gpus += gpus;
    }

    /// Of the workload that is being looked at.
    WaitingWork& workFor(WaitingOn waitingOn, const std::string& brief) {
        auto [known, isNewBrief] = m_causeOfBrief.try_emplace({waitingOn, brief});
        if (isNewBrief) {
            const auto [entry, isNew] =
                m_causeOfPattern.try_emplace({waitingOn, patternOf(m_cluster, brief)}, m_review.causes.size());
            if (isNew) m_review.causes.push_back({waitingOn, entry->first.second});
            known->second = entry->second;
        }
        std::vector<WaitingWork>& work = m_review.causes[known->second].work;
        const auto [place, isNew] = m_placesOfWorkload.try_emplace(known->second, work.size());
        if (isNew) work.push_back({.brief = brief});
        return work[place->second];
    }

    void addMessages(const cluster::Pod& pod, const std::string& recorded) {
        const bool starts = !pod.nodeName.empty();
        if (pod.ended() && !starts) return;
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
        std::vector<std::string_view> briefs;
        for (const WaitingWork& work : cause.work) {
            cause.pods += work.pods;
            cause.missingPods += work.missingPods;
            cause.gpus += work.gpus;
            tenants.insert(work.messages.workload.ns);
            briefs.push_back(work.brief);
        }
        cause.tenants.assign(tenants.begin(), tenants.end());
        cause.title = spanning(m_cluster, briefs);
    }

    Review& m_review;
    const cluster::Cluster& m_cluster;
    const Filter& m_filter;
    GpuDemand m_demand;
    Obstacles m_obstacles;
    RecordedWords m_recorded;
    std::map<std::pair<WaitingOn, std::string>, std::size_t> m_causeOfBrief, m_causeOfPattern;
    std::map<std::size_t, std::size_t> m_placesOfWorkload; ///< By cause.
    std::map<std::pair<std::string_view, std::string>, Agreement> m_agreements;
    std::map<std::tuple<cluster::WorkloadId, std::string_view, Agreement>, std::size_t> m_rows;
};

} // namespace

void addWaitingWork(Review& review, const cluster::Cluster& cluster, const manifest::Document& document,
                    const Filter& filter) {
    Survey(review, cluster, document, filter).run();
}

} // namespace stowage::analysis::review
