#pragma once

#include "engine/files/opened_files.hpp"
#include "engine/simulation/playback.hpp"

#include <QObject>

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace stowage::views {

/// What only the worker's thread may touch.
struct Engine {
    std::unique_ptr<simulation::Playback> playback;
    manifest::Document document;
    std::shared_ptr<const simulation::Frame> frame;
    files::OpenedFiles files;
    int opening = 0; ///< Counts the documents that have been opened.

    std::shared_ptr<const simulation::Frame> publish() { return frame = playback->frame(); }
};

/// Runs jobs on the engine, in order, on a thread of its own. Each job's reply runs on the thread that posted it.
class Worker : public QObject {
public:
    using Reply = std::function<void()>;
    using Job = std::function<Reply(Engine&)>;

    Worker();
    ~Worker() override;

    /// A job supersedes the earlier ones on its `topic`: they are not started, or else their replies are dropped.
    void post(Job job, const void* topic = nullptr);
    /// Waits for the running job to end, and starts no other.
    void stop();
    /// Whether every job has had its reply.
    bool idle() const { return m_unanswered == 0; }

    /// Tells every job posted so far to finish early.
    void cancel() { m_cancelledUpTo = m_posted; }

    /// These two are for a long job to ask.
    bool othersWait() const { return m_waiting > 0 || m_stopping; }
    bool cancelled() const { return m_running <= m_cancelledUpTo || m_stopping; }

private:
    struct Numbered {
        Job job;
        const void* topic = nullptr;
        std::uint64_t number = 0;
    };

    void run();
    std::optional<Numbered> take();

    std::map<const void*, std::uint64_t> m_latest;
    std::uint64_t m_posted = 0;
    std::size_t m_unanswered = 0;

    std::mutex m_mutex;
    std::condition_variable m_wake;
    std::deque<Numbered> m_queue;
    std::atomic<std::size_t> m_waiting = 0;
    std::uint64_t m_running = 0;
    std::atomic<std::uint64_t> m_cancelledUpTo = 0;
    std::atomic<bool> m_stopping = false;
    std::thread m_thread;
};

} // namespace stowage::views
