#include "engine/cluster/node_roll.hpp"

#include <algorithm>

namespace stowage::cluster {

void NodeRoll::enrol(NodeId node, Zone zone) {
    auto home = std::ranges::find(m_zones, zone, [](const auto& entry) { return entry.first; });
    if (home == m_zones.end()) home = m_zones.emplace(home, zone, std::vector<NodeId>());
    if (std::ranges::binary_search(home->second, node)) return;
    m_isInOrder = false;
    if (node < m_nextNew) {
        for (auto& [other, nodes] : m_zones) setMember(nodes, node, other == zone);
        return;
    }
    home->second.push_back(node);
    if (m_freeSlots.empty()) {
        m_freeSlots.push_back(static_cast<std::uint32_t>(slots()));
        m_tenants.emplace_back();
        m_stamps.emplace_back();
    }
    ++m_nextNew.index;
    setSlot(node, m_freeSlots.back());
    m_freeSlots.pop_back();
    m_tenants[slotOf(node)] = node;
}

void NodeRoll::strike(NodeId node) {
    for (auto& [zone, nodes] : m_zones) setMember(nodes, node, false);
    m_isInOrder = false;
    m_tenants[slotOf(node)] = {};
    m_freeSlots.push_back(static_cast<std::uint32_t>(slotOf(node)));
    setSlot(node, 0);
}

void NodeRoll::setSlot(NodeId node, std::uint32_t slot) {
    const auto at = static_cast<std::size_t>(node.index);
    if (at / kPageSize == m_slots.size()) m_slots.emplace_back();
    m_slots[at / kPageSize].edit()[at % kPageSize] = slot;
}

void NodeRoll::reorder() {
    if (std::exchange(m_isInOrder, true)) return;
    std::erase_if(m_zones, [](const auto& entry) { return entry.second.empty(); });
    std::ranges::sort(m_zones, {}, [](const auto& entry) { return entry.second.front(); });
    if (m_zones.size() == 1) return void(m_order = m_zones.front().second);
    m_order.clear();
    for (std::size_t round = 0; m_order.size() + m_freeSlots.size() + 1 < slots(); ++round)
        for (const auto& [zone, nodes] : m_zones)
            if (round < nodes.size()) m_order.push_back(nodes[round]);
}

void NodeRoll::setStampIn(std::size_t slot, Stamp stamp) {
    m_stamps[slot] = stamp;
    // A reader that is further behind than there are slots does not use it.
    if (std::vector<std::uint32_t>& entries = m_journal.slots; entries.size() > 2 * slots() + 64) {
        m_journal.start += std::ssize(entries) - std::ssize(m_stamps);
        entries.erase(entries.begin(), entries.end() - std::ssize(m_stamps));
    }
    m_journal.slots.push_back(static_cast<std::uint32_t>(slot));
}

} // namespace stowage::cluster
