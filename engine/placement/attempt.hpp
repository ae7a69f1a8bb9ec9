#pragma once

#include "engine/placement/filters/claims.hpp"
#include "engine/placement/filters/pod_affinity.hpp"
#include "engine/placement/filters/topology_spread.hpp"
#include "engine/placement/filters/volumes.hpp"
#include "engine/placement/kernel.hpp"

namespace stowage::placement {

/// The filters that look beyond the node, in upstream's order.
using ClusterFilters = std::tuple<VolumeFilter, SpreadFilter, AffinityFilter>;

/// Answers "can this pod go there, and if not, why?" for one pod. Every asker goes through it.
/// While it lives the cluster may change only by trials that it is told of, through `count`.
class Attempt {
public:
    Attempt(Kernel& kernel, cluster::Cluster& cluster, cluster::PodId pod, Rules rules);
    Attempt(const Attempt&) = delete;
    Attempt& operator=(const Attempt&) = delete;

    const Question& question() const { return m_question; }
    cluster::Cluster& cluster() const { return m_cluster; }
    Kernel& kernel() const { return m_kernel; }
    const ClaimFilter& claims() const { return m_claims; }
    /// When it is set, no node may be asked about.
    const std::optional<Refusal>& refusal() const { return m_refusal; }
    /// Set when the pod's affinity names the only nodes that it can go to.
    const std::optional<std::vector<cluster::NodeId>>& namedNodes() const { return m_namedNodes; }
    /// Set when the pod's selector has the hostname of one node, so that all others are sure to refuse it.
    cluster::NodeId onlyHost() const { return m_onlyHost; }

    /// Whether the pod fits, if that is known without a look at the node. The scan over nodes spends its time here.
    [[gnu::always_inline]] NodeMemo::Answer glance(cluster::NodeId node) const {
        using enum NodeMemo::Answer;
        if (!m_remembers) return Unknown;
        const bool isSpread = !m_hasNeighbourRules || std::get<SpreadFilter>(m_filters).admits(node);
        if (!isSpread && !m_needsFullLook) return No;
        const std::size_t slot = m_cluster.roll().slotOf(node);
        const NodeMemo& memo = m_table->memos[slot];
        if (memo.stamp != m_cluster.roll().stampIn(slot)) return Unknown;
        if (memo.fits == No || memo.getsDevices == No) return No;
        if (memo.fits == Unknown || memo.getsDevices == Unknown || memo.hasNominees || m_needsFullLook) return Unknown;
        if (!m_hasNeighbourRules) return Yes;
        const AffinityFilter& affinity = std::get<AffinityFilter>(m_filters);
        return affinity.applies() && affinity.rejectionOf(node) ? No : Yes;
    }
    /// Set if the node is known to refuse the pod by its own rules or resources.
    const Verdict* knownMisfit(cluster::NodeId node) const {
        const std::size_t slot = slotOf(node);
        const NodeMemo& memo = m_table->memos[slot];
        const bool isKnown = m_remembers && memo.stamp == m_cluster.roll().stampIn(slot) && !memo.hasNominees;
        return isKnown && memo.fits == NodeMemo::Answer::No ? &m_table->verdicts[slot] : nullptr;
    }
    static constexpr std::size_t kMostKinds = 32;
    /// Set if the node is known to refuse the pod by itself, in one of the first so many ways.
    const VerdictDigest* digestOf(cluster::NodeId node) {
        const std::size_t slot = slotOf(node);
        const NodeMemo& memo = m_table->memos[slot];
        const bool lacksDevices = memo.getsDevices == NodeMemo::Answer::No && !m_needsFullLook && !m_hasNeighbourRules;
        if (!m_remembers || memo.stamp != m_cluster.roll().stampIn(slot) || memo.hasNominees ||
            (memo.fits != NodeMemo::Answer::No && !lacksDevices))
            return nullptr;
        return slot < m_table->digests.size() && m_table->digests[slot].stamp == memo.stamp ? &m_table->digests[slot]
                                                                                            : digestAfresh(node);
    }
    /// Null when the pod fits. Good until the next call.
    const Verdict* filter(cluster::NodeId node) {
        if (const Verdict* known = knownMisfit(node)) return known;
        return glance(node) == NodeMemo::Answer::Yes ? nullptr : filterAfresh(node);
    }
    /// What one filter says, whatever those before it would.
    Verdict filterBy(api::Plugin plugin, cluster::NodeId node);
    /// Of a node that has passed the filter.
    [[gnu::always_inline]] const NodeMemo& scores(cluster::NodeId node) {
        const std::size_t slot = slotOf(node);
        const NodeMemo& memo = m_table->memos[slot];
        return m_remembers && memo.scored && memo.stamp == m_cluster.roll().stampIn(slot) ? memo : scoreAfresh(node);
    }
    /// The same, under a profile that packs.
    PackingMemo& packing(cluster::NodeId node) {
        scores(node);
        return m_table->packing[slotOf(node)];
    }
    /// Null where the pod's fit rests on more than the node, or on which pod it is.
    VictimMemo* victimMemo(cluster::NodeId node);
    /// Follows a trial that has put another pod on a node (+1) or taken it off (-1).
    void count(cluster::PodId other, cluster::NodeId node, int sign);
    /// Gives the pod its room, devices and volumes on a node that has passed the filter. This ends the attempt.
    void place(cluster::NodeId node, cluster::Transaction& transaction);

private:
    std::size_t slotOf(cluster::NodeId node) const { return m_slotMask & m_cluster.roll().slotOf(node); }
    std::optional<Refusal> findRefusal();
    bool hasNeighbourRules() const;
    void setRemembering(bool remembers);
    NodeMemo& memoOf(cluster::NodeId node);
    const Verdict* filterAfresh(cluster::NodeId node);
    const Verdict* filterAsItIs(cluster::NodeId node);
    const Verdict* filterDevices(const cluster::Node& node, NodeMemo& memo);
    const Verdict* filterByExtender(const cluster::Node& node);
    const NodeMemo& scoreAfresh(cluster::NodeId node);
    const VerdictDigest* digestAfresh(cluster::NodeId node);
    const Verdict* reject(Verdict verdict);

    Kernel& m_kernel;
    cluster::Cluster& m_cluster;
    Question m_question;
    ClusterFilters m_filters;
    ClaimFilter m_claims;
    Rules m_rules;
    std::optional<std::vector<cluster::NodeId>> m_namedNodes;
    cluster::NodeId m_onlyHost;
    std::optional<Refusal> m_refusal;

    std::shared_ptr<MemoTable> m_table;
    bool m_remembers = false;
    std::size_t m_slotMask = 0;   ///< When nothing is remembered, every node uses one slot.
    bool m_needsFullLook = false; ///< It has a rule that neither a memo nor a count of neighbours settles.
    bool m_hasNeighbourRules = false;
    Verdict m_verdict;
};

} // namespace stowage::placement
