#include "engine/controllers/kueue/waiting_line.hpp"

namespace stowage::controllers::kueue {

std::size_t WaitingLine::indexOf(const std::string& signature) {
    const auto [entry, isNew] = m_signatures.try_emplace(signature, m_free.empty() ? m_peers.size() : m_free.back());
    if (!isNew) return entry->second;
    if (m_free.empty())
        m_peers.emplace_back();
    else
        m_free.pop_back();
    m_peers[entry->second].signature = signature;
    return entry->second;
}

std::size_t WaitingLine::placeOf(const Rank& rank) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(m_heads, rank, {}, &Head::rank) - m_heads.begin());
}

void WaitingLine::hide(const Peers& peers) {
    if (peers.members.empty()) return;
    const std::size_t at = placeOf(*peers.members.begin());
    m_heads.erase(m_heads.begin() + static_cast<std::ptrdiff_t>(at));
    if (at < m_front) --m_front;
}

void WaitingLine::show(std::size_t index) {
    Peers& peers = m_peers[index];
    peers.isRoutine = false;
    if (peers.members.empty()) return void(m_emptied.insert(index));
    const std::size_t at = placeOf(*peers.members.begin());
    m_heads.insert(m_heads.begin() + static_cast<std::ptrdiff_t>(at), {*peers.members.begin(), index});
    if (at < m_front) m_front = isSetAside(index) ? m_front + 1 : at;
}

void WaitingLine::add(Workload& wl, const std::string& signature) {
    wl.peers = indexOf(signature);
    Peers& peers = m_peers[wl.peers];
    hide(peers);
    peers.members.insert(wl.rank);
    peers.newcomers.push_back(wl.id);
    show(wl.peers);
}

void WaitingLine::remove(const Workload& wl) {
    hide(m_peers[wl.peers]);
    m_peers[wl.peers].members.erase(wl.rank);
    show(wl.peers);
}

void WaitingLine::wake() {
    ++m_pass;
    m_front = 0;
    for (const std::size_t index : std::exchange(m_emptied, {})) {
        if (!m_peers[index].members.empty()) continue;
        m_signatures.erase(std::exchange(m_peers[index], {}).signature);
        m_free.push_back(index);
    }
}

} // namespace stowage::controllers::kueue
