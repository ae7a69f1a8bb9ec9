#pragma once

#include "engine/controllers/volcano/job.hpp"

namespace stowage::controllers::volcano {

struct State;

/// The shares of hierarchical `drf`: a tree of the paths that queues name, with their jobs for leaves.
class DrfTree {
public:
    /// One task more or less for a job.
    struct Supposed {
        JobId job;
        const Resources* request = nullptr;
        int sign = 1;
    };

    explicit DrfTree(const State& state, const std::vector<Supposed>& supposed = {});

    /// Negative if the left goes first.
    int compare(const api::VolcanoQueue& left, const api::VolcanoQueue& right) const;

private:
    struct Branch {
        int parent = -1;
        double weight = 1;
        Resources held;
        double share = 0;
        bool isSaturated = true; ///< It has all that it wants of one resource, or holds one that has run out.
    };

    int branchFor(const api::VolcanoQueue& queue);
    void sumUp(const Resources& total);

    std::vector<Branch> m_branches{1}; ///< Each comes after its parent.
    std::map<std::pair<int, Name>, int> m_childNamed;
};

} // namespace stowage::controllers::volcano
