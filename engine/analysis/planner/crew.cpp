#include "engine/analysis/planner/crew.hpp"

#include "engine/core/platform.hpp"

#include <algorithm>
#include <exception>
#include <thread>

namespace stowage::analysis::planner {

Crew::Crew(const Supervision& supervision)
    : m_supervision(supervision), m_spareThreads((supervision.threads > 0 ? supervision.threads : usableCores()) - 1) {}

void Crew::forEach(std::size_t count, const std::function<void(std::size_t)>& task) {
    std::atomic<std::size_t> next = 0;
    std::mutex mutex;
    std::exception_ptr thrown;
    const auto runOne = [&] {
        const std::size_t index = next++;
        if (index >= count) return false;
        try {
            task(index);
        } catch (...) {
            const std::lock_guard lock(mutex);
            thrown = std::current_exception();
            next = count;
        }
        return true;
    };
    const auto takeSpareThread = [this] {
        int spare = m_spareThreads;
        while (spare > 0 && !m_spareThreads.compare_exchange_weak(spare, spare - 1)) {
        }
        return spare > 0;
    };

    std::vector<std::thread> helpers;
    do {
        for (std::size_t wanted = next + 1; wanted < count && takeSpareThread(); ++wanted)
            helpers.emplace_back([&] {
                while (runOne()) {
                }
                ++m_spareThreads;
            });
    } while (runOne());
    // While this thread waits, the tasks that are left may use its core.
    const int lent = helpers.empty() ? 0 : 1;
    m_spareThreads += lent;
    for (std::thread& helper : helpers) helper.join();
    m_spareThreads -= lent;
    if (thrown) std::rethrow_exception(thrown);
}

void Crew::throwIfCancelled() const {
    if (m_supervision.cancelled && *m_supervision.cancelled) throw Cancelled();
}

void Crew::report(const std::function<void(Progress&)>& change) {
    const std::lock_guard lock(m_mutex);
    change(m_progress);
    if (m_supervision.onProgress) m_supervision.onProgress(m_progress);
}

void Crew::beginStage(std::string stage, std::size_t total) {
    report([&](Progress& progress) { progress = {std::move(stage), 0, static_cast<int>(total), progress.runs}; });
}

void Crew::countDone() {
    report([](Progress& progress) { ++progress.done; });
}

void Crew::countRun() {
    report([](Progress& progress) { ++progress.runs; });
}

void Crew::show(const Design& design) {
    const std::lock_guard lock(m_mutex);
    if (m_supervision.onDesign) m_supervision.onDesign(design);
}

} // namespace stowage::analysis::planner
