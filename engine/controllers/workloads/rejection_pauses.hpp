#pragma once

#include "engine/controllers/controller.hpp"

namespace stowage::controllers {

/// A controller replaces a pod that a kubelet has rejected as fast as it can, for ever. Here it waits a second, then
/// twice as long each time, and after ten tries until something changes, so that the run can end.
class RejectionPauses {
public:
    /// Adds to `due` the workloads whose endless pause the change ends.
    void observe(const World& world, const Change& change, std::set<cluster::WorkloadId>& due);
    /// When the workload's controller may next act; not after now if it is not paused.
    Time endOf(cluster::WorkloadId workload) const;
    cluster::ConditionPtr reasonOf(cluster::WorkloadId workload) const { return m_pauses.at(workload).why; }

private:
    struct Pause {
        int tries = 0;
        Time until{0};
        cluster::ConditionPtr why;
    };
    std::map<cluster::WorkloadId, Pause> m_pauses;
};

} // namespace stowage::controllers
