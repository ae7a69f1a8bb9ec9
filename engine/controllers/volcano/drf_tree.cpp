#include "engine/controllers/volcano/drf_tree.hpp"

#include "engine/controllers/volcano/state.hpp"

namespace stowage::controllers::volcano {

DrfTree::DrfTree(const State& state, const std::vector<Supposed>& supposed) {
    const Resources& total = state.room.total();
    std::vector<std::pair<std::size_t, const Job*>> leaves;
    Resources heldByAll;
    for (const Job& job : state.jobs) {
        if (!job.account.isBooked) continue;
        Branch leaf{branchFor(*state.queues[job.queue].object), 1, job.allocated};
        for (const Supposed& change : supposed)
            if (change.job == job.id) leaf.held.add(*change.request, change.sign);
        leaf.share = leaf.held.shareOf(total);
        heldByAll.add(leaf.held);
        leaves.emplace_back(m_branches.size(), &job);
        m_branches.push_back(std::move(leaf));
    }
    for (const auto& [index, job] : leaves) {
        const Resources& wanted = job->requestedByAll;
        Branch& leaf = m_branches[index];
        leaf.isSaturated = false;
        for (int i = 0; i < leaf.held.size(); ++i)
            leaf.isSaturated |= leaf.held[i] >= kLeastAmount && (leaf.held[i] >= wanted[i] || heldByAll[i] >= total[i]);
    }
    sumUp(total);
}

int DrfTree::branchFor(const api::VolcanoQueue& queue) {
    int branch = 0;
    for (const auto& [name, weight] : queue.hierarchy) {
        const auto [child, isNew] = m_childNamed.try_emplace({branch, name}, static_cast<int>(m_branches.size()));
        if (isNew) m_branches.push_back({branch, weight});
        branch = child->second;
    }
    return branch;
}

/// A child that can still grow counts only as much as the poorest such sibling, so that it cannot starve that one.
void DrfTree::sumUp(const Resources& total) {
    std::vector<std::vector<int>> children(m_branches.size());
    for (int index = static_cast<int>(m_branches.size()) - 1; index >= 0; --index) {
        Branch& branch = m_branches[index];
        if (branch.parent >= 0) children[branch.parent].push_back(index);
        if (children[index].empty()) continue;
        double least = 1;
        for (const int child : children[index]) {
            const Branch& below = m_branches[child];
            branch.isSaturated &= below.isSaturated;
            if (below.share > 0 && !below.isSaturated) least = std::min(least, below.share);
        }
        for (const int child : children[index])
            if (const Branch& below = m_branches[child]; below.share > 0)
                branch.held.add(below.held, below.isSaturated ? 1 : least / below.share);
        branch.share = branch.held.shareOf(total);
    }
}

int DrfTree::compare(const api::VolcanoQueue& left, const api::VolcanoQueue& right) const {
    int ours = 0, theirs = 0;
    for (std::size_t level = 0; level < std::min(left.hierarchy.size(), right.hierarchy.size()); ++level) {
        const auto ourStep = m_childNamed.find({ours, left.hierarchy[level].first}),
                   theirStep = m_childNamed.find({theirs, right.hierarchy[level].first});
        if (ourStep == m_childNamed.end() || theirStep == m_childNamed.end()) break;
        ours = ourStep->second;
        theirs = theirStep->second;
        const auto standing = [this](int index) {
            const Branch& branch = m_branches[index];
            return std::pair(branch.isSaturated, branch.share / branch.weight);
        };
        if (standing(ours) != standing(theirs)) return standing(ours) < standing(theirs) ? -1 : 1;
    }
    return 0;
}

} // namespace stowage::controllers::volcano
