#pragma once

#include "engine/controllers/kueue/workload.hpp"

#include <span>
#include <unordered_map>

namespace stowage::controllers::kueue {

/// The Workloads that wait in one ClusterQueue. Those that ask for the same are peers: when the first of them fails,
/// so would the rest, and all are set aside together.
class WaitingLine {
public:
    struct Peers {
        std::int64_t setAsideIn = -1; ///< The pass.
        /// Its first has failed before, and nothing would come of another failure but new words.
        bool isRoutine = false;
        bool isOwedNews = false; ///< It was passed over, and its members are yet to be told `why`.
        std::optional<std::array<std::size_t, 2>> families; ///< The wide one, then the narrow.
        cluster::ConditionPtr why;
        std::set<Rank> members;
        std::vector<WorkloadRef> newcomers; ///< They have not been told why they wait.
        std::string signature;
    };
    /// The first of a set of peers.
    struct Head {
        Rank rank;
        std::size_t peers = 0;
    };

    /// Those that a Workload of this signature would join.
    Peers& peersWith(const std::string& signature) { return m_peers[indexOf(signature)]; }
    Peers& peersOf(const Workload& wl) { return m_peers[wl.peers]; }
    Peers& peersOf(const Head& head) { return m_peers[head.peers]; }
    void add(Workload& wl, const std::string& signature);
    void remove(const Workload& wl);

    /// One that joins its peers there is not tried.
    bool isSetAside(std::size_t peers) const { return m_peers[peers].setAsideIn == m_pass; }
    void setAside(Peers& peers) const { peers.setAsideIn = m_pass; }
    void wake();

    /// In order, those that are set aside too.
    std::span<const Head> heads() const { return m_heads; }
    /// The first that is not set aside, or null.
    const Head* front() {
        while (m_front < m_heads.size() && isSetAside(m_heads[m_front].peers)) ++m_front;
        return m_front < m_heads.size() ? &m_heads[m_front] : nullptr;
    }

private:
    std::size_t indexOf(const std::string& signature);
    std::size_t placeOf(const Rank& rank) const;
    void hide(const Peers& peers);
    void show(std::size_t peers);

    std::vector<Peers> m_peers;
    std::unordered_map<std::string, std::size_t> m_signatures;
    std::set<std::size_t> m_emptied; ///< They stay set aside until the next pass, and are then free for others.
    std::vector<std::size_t> m_free;
    std::vector<Head> m_heads;
    std::size_t m_front = 0; ///< All before it are set aside.
    std::int64_t m_pass = 0;
};

} // namespace stowage::controllers::kueue
