#include "views/session/worker.hpp"

#include "views/session/hand_over.hpp"

namespace stowage::views {

Worker::Worker() : m_thread([this] { run(); }) {}

Worker::~Worker() {
    stop();
}

void Worker::stop() {
    {
        const std::lock_guard lock(m_mutex);
        m_stopping = true;
    }
    m_wake.notify_one();
    if (m_thread.joinable()) m_thread.join();
}

void Worker::post(Job job, const void* topic) {
    m_latest[topic] = ++m_posted;
    ++m_unanswered;
    {
        const std::lock_guard lock(m_mutex);
        if (topic) m_unanswered -= std::erase_if(m_queue, [topic](const Numbered& old) { return old.topic == topic; });
        m_queue.push_back({std::move(job), topic, m_posted});
        m_waiting = m_queue.size();
    }
    m_wake.notify_one();
}

std::optional<Worker::Numbered> Worker::take() {
    std::unique_lock lock(m_mutex);
    m_wake.wait(lock, [this] { return m_stopping || !m_queue.empty(); });
    if (m_stopping) return std::nullopt;
    Numbered next = std::move(m_queue.front());
    m_queue.pop_front();
    m_waiting = m_queue.size();
    return next;
}

void Worker::run() {
    Engine engine;
    while (const std::optional<Numbered> next = take()) {
        m_running = next->number;
        auto deliver = [this, reply = next->job(engine), topic = next->topic, number = next->number] {
            --m_unanswered;
            if (reply && (!topic || m_latest[topic] == number)) reply();
        };
        handOver(this, std::move(deliver));
    }
}

} // namespace stowage::views
