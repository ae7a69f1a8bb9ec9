#pragma once

#include "engine/cluster/records.hpp"
#include "engine/core/roster.hpp"
#include "engine/core/shared_map.hpp"

namespace stowage::cluster {

/// The placed pods that have affinity or anti-affinity to other pods.
class AffinityIndex {
public:
    void set(const Pod& pod, bool isPlaced);

    bool empty() const { return m_all.empty(); }
    /// Both are in order of id.
    std::vector<PodId> all() const { return m_all.list(); }
    /// Those with a term that could select a pod with these labels.
    std::vector<PodId> concernedWith(const api::Labels& labels) const;

private:
    Roster<PodId> m_all;
    /// By the hash of a label that one of their terms cannot do without; under zero where a term names none.
    SharedMap<std::uint64_t, Shared<std::vector<PodId>>> m_byLabel;
};

/// Never zero.
inline std::uint64_t hashOfLabel(Name key, Name value) {
    return mixHash(key.hash(), value.hash()) | 1;
}

} // namespace stowage::cluster
