#include "engine/controllers/workloads/job_tally.hpp"

#include "engine/core/text.hpp"

#include <algorithm>

namespace stowage::controllers {

using namespace std::chrono_literals;
using Action = api::PodFailureRule::Action;

constexpr int kWholeJob = -1;

int completionIndexOf(const cluster::Pod& pod) {
    if (!pod.source) return pod.ordinal;
    const Name* label = pod.labels.find(kCompletionIndexLabel);
    return static_cast<int>(
        parseInteger((label ? *label : pod.source->annotations.valueOf(kCompletionIndexLabel)).view()).value_or(-1));
}

void JobTally::addRecorded(const cluster::Pod& pod) {
    if (pod.phase == api::Phase::Succeeded)
        addSuccess(pod);
    else
        ++m_failures[kWholeJob].counted;
}

void JobTally::addRecorded(const api::Job::Status& status) {
    m_succeeded = std::max(m_succeeded, status.succeeded);
    // Its count leaves out the failures that its policy ignores, which the pods alone cannot tell.
    if (status.isRecorded) m_failures[kWholeJob].counted = status.failed;
    for (const auto& [first, last] : status.completedIndexes) closeIndexes(first, last);
}

void JobTally::addSuccess(const cluster::Pod& pod) {
    ++m_succeeded;
    m_failures[kWholeJob].inARow = 0;
    if (const int index = completionIndexOf(pod); index >= 0) closeIndexes(index, index);
}

void JobTally::addFailure(const api::JobSpec& spec, const cluster::Pod& pod, Time now) {
    const auto rule = std::ranges::find_if(spec.failureRules, [&pod](const api::PodFailureRule& r) {
        return (r.onDisruption && pod.disrupted) || (r.onKill && pod.startedAt);
    });
    const Action action = rule == spec.failureRules.end() ? Action::Count : rule->action;
    const int index = spec.backoffLimitPerIndex ? completionIndexOf(pod) : kWholeJob;
    for (const int key : std::set{kWholeJob, index}) {
        Failures& failures = m_failures[key];
        failures = {failures.counted + (action == Action::Ignore ? 0 : 1), failures.inARow + 1, now};
    }
    if (action == Action::FailJob && !m_fatal) {
        const auto number = rule - spec.failureRules.begin();
        m_fatal = {
            api::Phase::Failed, "PodFailurePolicy",
            rule->onDisruption && pod.disrupted
                ? fmt::format("Pod {}/{} has condition DisruptionTarget matching FailJob rule at index {}", pod.ns,
                              pod.name, number)
                : fmt::format("Container {} for pod {}/{} failed with exit code 137 matching FailJob rule at index {}",
                              pod.spec->containers.back().name, pod.ns, pod.name, number)};
    }
    if (index >= 0 && (action == Action::FailIndex || m_failures[index].counted > *spec.backoffLimitPerIndex)) {
        ++m_failedIndexes;
        closeIndexes(index, index);
    }
}

void JobTally::closeIndexes(int first, int last) {
    auto run = m_closed.upper_bound(first);
    if (run != m_closed.begin() && std::prev(run)->second >= first - 1) --run;
    while (run != m_closed.end() && run->first - 1 <= last) {
        first = std::min(first, run->first);
        last = std::max(last, run->second);
        m_closedCount -= run->second - run->first + 1;
        run = m_closed.erase(run);
    }
    m_closed[first] = last;
    m_closedCount += last - first + 1;
}

int JobTally::settled(const api::JobSpec& spec) const {
    return spec.indexed ? m_closedCount : m_succeeded;
}

int JobTally::nextOpenIndex(int from) const {
    const auto after = m_closed.upper_bound(from);
    return after == m_closed.begin() ? from : std::max(from, std::prev(after)->second + 1);
}

Time JobTally::retryAt(int index) const {
    const auto failures = m_failures.find(index);
    if (failures == m_failures.end() || failures->second.inARow == 0) return Time{0};
    return failures->second.lastAt + std::min<Duration>(10min, 10s * (1 << std::min(failures->second.inARow - 1, 10)));
}

std::optional<JobEnding> JobTally::ending(const api::JobSpec& spec, bool hasPods) const {
    if (m_fatal) return m_fatal;
    if (const auto failures = m_failures.find(kWholeJob);
        failures != m_failures.end() && failures->second.counted > spec.backoffLimit)
        return JobEnding{api::Phase::Failed, "BackoffLimitExceeded", "Job has reached the specified backoff limit"};
    if (spec.maxFailedIndexes && m_failedIndexes > *spec.maxFailedIndexes)
        return JobEnding{api::Phase::Failed, "MaxFailedIndexesExceeded",
                         "Job has exceeded the specified maximal number of failed indexes"};
    if (spec.completions ? settled(spec) < *spec.completions : m_succeeded == 0 || hasPods) return std::nullopt;
    if (m_failedIndexes > 0) return JobEnding{api::Phase::Failed, "FailedIndexes", "Job has failed indexes"};
    return JobEnding{api::Phase::Succeeded, "CompletionsReached", "Reached expected number of succeeded pods"};
}

} // namespace stowage::controllers
