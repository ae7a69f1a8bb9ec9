#pragma once

#include "engine/cluster/records.hpp"

#include <set>

namespace stowage::controllers {

inline const Name kCompletionIndexLabel{"batch.kubernetes.io/job-completion-index"};

/// -1 for a pod with none.
int completionIndexOf(const cluster::Pod& pod);

struct JobEnding {
    api::Phase outcome = api::Phase::Succeeded;
    std::string reason;
    std::string message;
};

/// A Job's successes and failures, and what follows from them.
class JobTally {
public:
    /// A snapshot tells of past pods twice, in the Job's status and by the pods that are still listed.
    void addRecorded(const cluster::Pod& pod);
    void addRecorded(const api::Job::Status& status);
    void addSuccess(const cluster::Pod& pod);
    void addFailure(const api::JobSpec& spec, const cluster::Pod& pod, Time now);

    /// The completions that need no more pods.
    int settled(const api::JobSpec& spec) const;
    /// The first index from `from` on that has neither succeeded nor failed for good.
    int nextOpenIndex(int from) const;
    /// When back-off lets a pod be made: for the Job, or under `backoffLimitPerIndex` for one index.
    Time retryAt(int index = -1) const;
    std::optional<JobEnding> ending(const api::JobSpec& spec, bool hasPods) const;

private:
    struct Failures {
        int counted = 0;
        int inARow = 0; ///< Ignored ones too: they do not count against the limit, but they do delay the next pod.
        Time lastAt{0};
    };

    void closeIndexes(int first, int last);

    int m_succeeded = 0;
    std::map<int, Failures> m_failures; ///< By index, and under -1 for the whole Job.
    std::map<int, int> m_closed;        ///< First to last of each run of indexes that need no more pods.
    int m_closedCount = 0;
    int m_failedIndexes = 0;
    std::optional<JobEnding> m_fatal;
};

} // namespace stowage::controllers
