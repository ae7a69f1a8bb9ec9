#include "engine/analysis/planner/supervision.hpp"

namespace stowage::analysis::planner {

void Supervisor::throwIfCancelled() const {
    if (m_supervision.cancelled && *m_supervision.cancelled) throw Cancelled();
}

void Supervisor::report(const std::function<void(Progress&)>& change) {
    const std::lock_guard lock(m_mutex);
    change(m_progress);
    if (m_supervision.onProgress) m_supervision.onProgress(m_progress);
}

void Supervisor::beginStage(std::string stage, std::size_t total) {
    report([&](Progress& progress) { progress = {std::move(stage), 0, static_cast<int>(total), progress.runs}; });
}

void Supervisor::countDone() {
    report([](Progress& progress) { ++progress.done; });
}

void Supervisor::countRun() {
    report([](Progress& progress) { ++progress.runs; });
}

void Supervisor::show(const Design& design) {
    const std::lock_guard lock(m_mutex);
    if (m_supervision.onDesign) m_supervision.onDesign(design);
}

} // namespace stowage::analysis::planner
