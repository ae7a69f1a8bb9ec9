#include "views/jobs/job_queue.hpp"

#include <QThreadPool>

#include <limits>

namespace stowage::views {
namespace {

/// Not Qt's global one, which painting waits for. A queue takes at most one thread, so the pool needs no limit; with
/// one thread a core, two long jobs would hold up every frame.
class JobPool : public QThreadPool {
public:
    JobPool() { setMaxThreadCount(std::numeric_limits<int>::max()); }
};

QThreadPool& jobPool() {
    static JobPool pool;
    return pool;
}

} // namespace

bool RunningJob::othersWait() const {
    return m_queue.m_hasWaiting;
}

void RunningJob::report(std::function<void()> news) const {
    m_queue.handOver([this, news = std::move(news)] {
        if (!m_isDropped) news();
    });
}

JobQueue::Number JobQueue::post(Work work, const void* topic) {
    if (topic) dropIf([topic](const RunningJob& job) { return job.m_topic == topic; });
    const Number number = ++m_lastNumber;
    const RunningJob& job = m_unanswered.try_emplace(number, *this, topic).first->second;
    const std::lock_guard lock(m_mutex);
    m_waiting.push_back({number, &job, std::move(work)});
    m_hasWaiting = true;
    if (!std::exchange(m_hasThread, true)) jobPool().start([this] { runWaiting(); });
    return number;
}

void JobQueue::cancel(Number number) {
    if (const auto found = m_unanswered.find(number); found != m_unanswered.end()) found->second.m_isCancelled = true;
}

void JobQueue::cancelAll() {
    for (auto& entry : m_unanswered) entry.second.m_isCancelled = true;
}

void JobQueue::dropAll() {
    dropIf([](const RunningJob&) { return true; });
}

void JobQueue::stop() {
    dropAll();
    std::unique_lock lock(m_mutex);
    m_threadReleased.wait(lock, [this] { return !m_hasThread; });
}

void JobQueue::dropIf(const std::function<bool(const RunningJob&)>& isUnwanted) {
    const std::lock_guard lock(m_mutex);
    for (auto entry = m_unanswered.begin(); entry != m_unanswered.end();) {
        RunningJob& job = entry->second;
        bool neverStarts = false;
        if (isUnwanted(job)) {
            job.m_isCancelled = true;
            job.m_isDropped = true;
            neverStarts = std::erase_if(m_waiting, [&job](const Waiting& each) { return each.job == &job; }) > 0;
        }
        entry = neverStarts ? m_unanswered.erase(entry) : std::next(entry);
    }
    m_hasWaiting = !m_waiting.empty();
}

void JobQueue::runWaiting() {
    std::unique_lock lock(m_mutex);
    while (!m_waiting.empty()) {
        Waiting next = std::move(m_waiting.front());
        m_waiting.pop_front();
        m_hasWaiting = !m_waiting.empty();
        lock.unlock();
        handOver([this, number = next.number, reply = next.work(*next.job)] {
            const bool isDropped = m_unanswered.extract(number).mapped().m_isDropped;
            if (reply && !isDropped) reply();
        });
        // What it holds may be a whole run, which is slow to free.
        next.work = nullptr;
        lock.lock();
    }
    m_hasThread = false;
    m_threadReleased.notify_all();
}

void JobQueue::handOver(std::function<void()> work) {
    // The thread sanitizer cannot see the lock on Qt's event queue. This one shows it the same order.
    static std::mutex events;
    const std::lock_guard posting(events);
    auto run = [work = std::move(work)] {
        { const std::lock_guard posted(events); }
        work();
    };
    QMetaObject::invokeMethod(this, std::move(run), Qt::QueuedConnection);
}

} // namespace stowage::views
