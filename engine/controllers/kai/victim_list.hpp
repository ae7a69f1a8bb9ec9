#pragma once

#include "engine/controllers/kai/eviction_rules.hpp"

#include <unordered_map>

namespace stowage::controllers::kai {

/// Pods of one job that are evicted together or not at all.
using Batch = std::vector<Victim>;

/// Tells whether a step could fit once some pods have gone, going by whole GPUs alone. It may say yes in vain.
class GpuGauge {
public:
    GpuGauge(const Room& room, GpuNeed need)
        : m_room(room), m_need(need), m_slots(need.pods > 0 ? room.slotsFor(need.each) : 0) {}

    void free(const Task& task, int sign = 1);
    void free(std::span<const Batch> batches, int sign = 1);
    bool mayFit() const { return m_slots >= m_need.pods; }

private:
    const Room& m_room;
    GpuNeed m_need;
    int m_slots;
    boost::container::flat_map<int, double> m_freed;
};

/// The victims that a search has considered so far, and the sets of them that it tries.
class VictimList {
public:
    /// `take` gives true to end the search.
    using Take = std::function<bool(const std::vector<Batch>&)>;

    explicit VictimList(const Room& room) : m_room(room) {}

    void add(Job& job, const Step& tasks);
    /// For each node of the job that was added last, all that is listed of the jobs that have victims there.
    bool offerByNode(const Take& take) const;
    /// The victims on the fewest nodes that could make room, those that would have least first; then on more.
    bool offerAcrossNodes(const Step& step, std::span<const Batch> settled, const Sites& open, const Take& take) const;
    std::size_t nodes() const { return m_batchesOnSite.size(); }

private:
    const Room& m_room;
    std::vector<Batch> m_batches;
    std::unordered_map<int, std::vector<std::size_t>> m_batchesOnSite;
    std::unordered_map<const Job*, std::vector<std::size_t>> m_batchesOfJob;
    Sites m_sites; ///< In the order in which they were first met.
};

} // namespace stowage::controllers::kai
