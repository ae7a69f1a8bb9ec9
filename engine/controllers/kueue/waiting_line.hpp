#pragma once

#include "engine/controllers/kueue/workload.hpp"

#include <unordered_map>
#include <utility>

namespace stowage::controllers::kueue {

/// The Workloads that wait in one ClusterQueue. Those that ask for the same are peers: when the first of them fails,
/// so would the rest, and all are set aside together.
class WaitingLine {
public:
    struct Peers {
        std::set<Rank> members;
        std::vector<WorkloadRef> newcomers; ///< They have not been told why they wait.
        cluster::ConditionPtr why;
        bool asleep = false;
    };

    void add(Workload& wl, const std::string& signature) {
        wl.peers = m_signatures.emplace(signature, m_peers.size()).first->second;
        if (wl.peers == m_peers.size()) m_peers.emplace_back();
        Peers& peers = m_peers[wl.peers];
        hide(peers);
        peers.members.insert(wl.rank);
        peers.newcomers.push_back(wl.id);
        show(peers);
    }

    /// One that joins its peers there is not tried.
    bool isSetAside(const Workload& wl) const { return m_peers[wl.peers].asleep; }
    const Peers& peersOf(const Workload& wl) const { return m_peers[wl.peers]; }

    void remove(const Workload& wl) {
        Peers& peers = m_peers[wl.peers];
        hide(peers);
        peers.members.erase(wl.rank);
        show(peers);
    }

    Peers& setAside(const Workload& wl) {
        Peers& peers = m_peers[wl.peers];
        hide(peers);
        if (!std::exchange(peers.asleep, true)) m_asleep.push_back(wl.peers);
        return peers;
    }

    void wake() {
        for (const std::size_t index : std::exchange(m_asleep, {})) {
            m_peers[index].asleep = false;
            show(m_peers[index]);
        }
    }

    /// The first of each set of peers that is awake, in order.
    const std::set<Rank>& heads() const { return m_heads; }

private:
    void hide(const Peers& peers) {
        if (!peers.members.empty()) m_heads.erase(*peers.members.begin());
    }
    void show(const Peers& peers) {
        if (!peers.members.empty() && !peers.asleep) m_heads.insert(*peers.members.begin());
    }

    std::vector<Peers> m_peers;
    std::unordered_map<std::string, std::size_t> m_signatures;
    std::set<Rank> m_heads;
    std::vector<std::size_t> m_asleep;
};

} // namespace stowage::controllers::kueue
