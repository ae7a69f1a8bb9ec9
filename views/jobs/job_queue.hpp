#pragma once

#include <QObject>

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>

namespace stowage::views {

class JobQueue;

/// What a job knows of itself. All of it may be used from any thread, until the job returns.
class RunningJob {
public:
    RunningJob(JobQueue& queue, const void* topic) : m_queue(queue), m_topic(topic) {}

    bool isCancelled() const { return m_isCancelled; }
    const std::atomic<bool>& cancelFlag() const { return m_isCancelled; }
    /// Whether a later job of its queue is waiting to start.
    bool othersWait() const;
    /// Has the queue's owner run `news` before the reply, unless the job has been dropped by then.
    void report(std::function<void()> news) const;

private:
    friend class JobQueue;

    JobQueue& m_queue;
    const void* m_topic;
    std::atomic<bool> m_isCancelled = false;
    bool m_isDropped = false; ///< Only the owner's thread touches it.
};

/// Runs jobs on the program's one thread pool: those of one queue in order and one at a time, and those of different
/// queues side by side. It belongs to one thread, which posts the jobs and runs their replies.
class JobQueue : public QObject {
public:
    using Number = std::uint64_t;
    using Reply = std::function<void()>;
    using Work = std::function<Reply(const RunningJob&)>;

    /// It stops, so declare it after whatever its jobs touch.
    ~JobQueue() override { stop(); }

    /// The earlier jobs on its `topic` are dropped.
    Number post(Work work, const void* topic = nullptr);
    /// A job that is cancelled is told to finish early. Its reply still runs.
    void cancel(Number number);
    void cancelAll();
    /// A job that is dropped is never started, or else is cancelled, and nothing more is heard of it.
    void dropAll();
    /// Drops all, and waits for the running job to return.
    void stop();
    /// Whether every job has had its reply.
    bool idle() const { return m_unanswered.empty(); }

private:
    friend class RunningJob;

    struct Waiting {
        Number number = 0;
        const RunningJob* job = nullptr;
        Work work;
    };

    void dropIf(const std::function<bool(const RunningJob&)>& isUnwanted);
    void runWaiting();
    /// From any thread: has the owner's run it later, unless the queue is gone by then.
    void handOver(std::function<void()> work);

    Number m_lastNumber = 0;
    std::map<Number, RunningJob> m_unanswered;

    std::mutex m_mutex; ///< Guards the next two.
    std::deque<Waiting> m_waiting;
    bool m_hasThread = false;
    std::condition_variable m_threadReleased;
    std::atomic<bool> m_hasWaiting = false;
};

} // namespace stowage::views
