#pragma once

#include "engine/analysis/planner/answer.hpp"

#include <atomic>
#include <functional>
#include <mutex>

namespace stowage::analysis::planner {

struct Progress {
    std::string stage;
    int done = 0;
    int total = 0; ///< 0 when it is not known.
    int runs = 0;  ///< Since the start.
};

/// How the work is done. None of it changes the answer.
struct Supervision {
    int threads = 0; ///< At most one for each core that the process may use, which 0 stands for.
    const std::atomic<bool>* cancelled = nullptr;
    /// These two are called from any thread, one call at a time.
    std::function<void(const Progress&)> onProgress;
    std::function<void(const Design&)> onDesign;
    /// Run every design to its end: the slow twin that tests hold the search to.
    bool exhaustive = false;
};

/// Thrown through a search to end it.
struct Cancelled {};

/// Reports a search's progress from any of its threads, and ends it when it is cancelled.
class Supervisor {
public:
    explicit Supervisor(const Supervision& supervision) : m_supervision(supervision) {}

    bool isExhaustive() const { return m_supervision.exhaustive; }
    void throwIfCancelled() const;

    void beginStage(std::string stage, std::size_t total);
    void countDone();
    void countRun();
    void show(const Design& design);

private:
    void report(const std::function<void(Progress&)>& change);

    const Supervision& m_supervision;
    std::mutex m_mutex;
    Progress m_progress;
};

} // namespace stowage::analysis::planner
