#include "tests/views/open_session.hpp"
#include "views/jobs/job_queue.hpp"

#include <QTest>
#include <QThread>

namespace stowage::views {
namespace {

/// A queue, and a record of what its jobs have said on the owner's thread.
struct WatchedQueue {
    JobQueue::Work quick(std::string name) {
        return [this, name](const RunningJob&) -> JobQueue::Reply {
            ++started;
            return [this, name] { heard.push_back(name); };
        };
    }

    /// Returns once the job is running. It runs until it is cancelled.
    JobQueue::Number startEndless(const void* topic = nullptr) {
        const int before = started;
        const auto work = [this](const RunningJob& job) -> JobQueue::Reply {
            ++started;
            while (!job.isCancelled()) QThread::msleep(1);
            job.report([this] { heard.emplace_back("news"); });
            ++ended;
            return [this] { heard.emplace_back("endless"); };
        };
        const JobQueue::Number number = queue->post(work, topic);
        REQUIRE(QTest::qWaitFor([&] { return started > before; }, 30'000));
        return number;
    }

    const std::vector<std::string>& settled() {
        REQUIRE(QTest::qWaitFor([this] { return queue->idle(); }, 30'000));
        return heard;
    }

    QCoreApplication* application = test::startApplication();
    std::atomic<int> started = 0;
    std::atomic<int> ended = 0;
    std::vector<std::string> heard;
    std::optional<JobQueue> queue{std::in_place};
};

using Heard = std::vector<std::string>;

} // namespace

TEST_CASE("The jobs of one queue run in order, one at a time", "[jobs]") {
    WatchedQueue jobs;
    const JobQueue::Number first = jobs.startEndless();
    for (const char* name : {"a", "b", "c"}) jobs.queue->post(jobs.quick(name));
    QTest::qWait(30);
    CHECK(jobs.started == 1);
    jobs.queue->cancel(first);
    CHECK(jobs.settled() == Heard{"news", "endless", "a", "b", "c"});
}

TEST_CASE("A job supersedes those on its topic, running or waiting, and no others", "[jobs]") {
    WatchedQueue jobs;
    const int topic = 0, other = 0;
    SECTION("running") {
        jobs.startEndless(&topic);
        jobs.queue->post(jobs.quick("other"), &other);
        jobs.queue->post(jobs.quick("new"), &topic);
        CHECK(jobs.settled() == Heard{"other", "new"});
    }
    SECTION("waiting") {
        const JobQueue::Number first = jobs.startEndless();
        jobs.queue->post(jobs.quick("old"), &topic);
        jobs.queue->post(jobs.quick("new"), &topic);
        jobs.queue->cancel(first);
        CHECK(jobs.settled() == Heard{"news", "endless", "new"});
        CHECK(jobs.started == 2);
    }
}

TEST_CASE("Nothing is heard of dropped jobs, and the queue goes on", "[jobs]") {
    WatchedQueue jobs;
    jobs.startEndless();
    jobs.queue->post(jobs.quick("dropped"));
    jobs.queue->dropAll();
    jobs.queue->post(jobs.quick("next"));
    CHECK(jobs.settled() == Heard{"next"});
}

TEST_CASE("A queue that goes waits for its running job, and starts and answers no more", "[jobs]") {
    WatchedQueue jobs;
    jobs.startEndless();
    jobs.queue->post(jobs.quick("never"));
    jobs.queue.reset();
    CHECK(jobs.ended == 1);
    QTest::qWait(30);
    CHECK(jobs.started == 1);
    CHECK(jobs.heard.empty());
}

TEST_CASE("More long jobs than there are cores do not hold the run up", "[jobs]") {
    test::OpenSession open(test::poolOf("l4-server", 1));
    std::deque<WatchedQueue> busy(static_cast<std::size_t>(QThread::idealThreadCount()) + 1);
    for (WatchedQueue& each : busy) each.startEndless();
    open.session.seek(std::chrono::hours(1));
    REQUIRE(QTest::qWaitFor([&] { return open.session.idle(); }, 30'000));
    CHECK(open.session.frame()->time == std::chrono::hours(1));
}

} // namespace stowage::views
