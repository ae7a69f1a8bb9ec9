#include "engine/placement/node_search.hpp"

#include <algorithm>

namespace stowage::placement {

std::size_t sampleSize(std::size_t nodes, int percentage) {
    constexpr std::size_t kLeastNodes = 100;
    constexpr int kLeastPercentage = 5;
    if (percentage == 0) percentage = std::max(kLeastPercentage, 50 - static_cast<int>(nodes / 125));
    return std::min(nodes, std::max(kLeastNodes, nodes * static_cast<std::size_t>(percentage) / 100));
}

std::vector<cluster::NodeId> findFeasible(Attempt& attempt, std::span<const cluster::NodeId> nodes,
                                          std::size_t& cursor) {
    if (attempt.refusal() || nodes.empty()) return {};
    const std::span<const cluster::NodeId> all = nodes;
    const auto isAmongThem = [all](cluster::NodeId node) { return std::ranges::find(all, node) != all.end(); };
    if (const cluster::NodeId nominated = attempt.question().pod.nominated;
        nominated && isAmongThem(nominated) && !attempt.filter(nominated))
        return {nominated};
    // The scan would go once round all the nodes, and leave the cursor where it is.
    if (const cluster::NodeId host = attempt.onlyHost()) {
        if (!isAmongThem(host) || attempt.filter(host)) return {};
        cursor %= all.size();
        return {host};
    }

    std::vector<cluster::NodeId> named;
    if (attempt.namedNodes()) {
        std::ranges::copy_if(*attempt.namedNodes(), std::back_inserter(named), isAmongThem);
        nodes = named;
        if (nodes.empty()) return {};
    }
    const std::size_t wanted = sampleSize(nodes.size(), attempt.question().profile.percentageOfNodesToScore);
    std::vector<cluster::NodeId> feasible(wanted);
    std::size_t tried = 0, found = 0;
    for (std::size_t at = cursor % nodes.size(); tried < nodes.size() && found < wanted; ++tried) {
        const cluster::NodeId node = nodes[at];
        if (++at == nodes.size()) at = 0;
        // In a full cluster most nodes refuse, and fetching each one's reason would be most of the scan.
        const NodeMemo::Answer known = attempt.glance(node);
        if (known == NodeMemo::Answer::No) continue;
        const Verdict* verdict = known == NodeMemo::Answer::Yes ? nullptr : attempt.filter(node);
        if (!verdict)
            feasible[found++] = node;
        else if (verdict->front().cause == Cause::Error)
            return {};
    }
    feasible.resize(found);
    // A pod that fits nowhere leaves the cursor alone, so that trying it again changes nothing.
    if (!feasible.empty()) cursor = (cursor + tried) % all.size();
    return feasible;
}

} // namespace stowage::placement
