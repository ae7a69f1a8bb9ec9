#pragma once

#include "engine/controllers/scaling/sandbox.hpp"

namespace stowage::controllers {

/// What growing one group would do.
struct ScaleOption {
    const NodeGroup* group = nullptr;
    std::vector<int> ordinals;
    std::vector<cluster::PodId> pods; ///< Those that the new nodes would hold, which need not be all.
    /// Those that an empty node would not hold, with the filter's words.
    std::map<cluster::PodId, std::vector<std::string>> refused;
    cluster::Amounts nodeCapacity;
    cluster::Amounts nodeRoom; ///< Beside its DaemonSets.
    cluster::Amounts podRequests;

    const api::NodePool& pool() const { return group->factory->pool(); }
};

/// First-fit decreasing, on at most `room` template nodes.
ScaleOption estimate(const Sandbox& sandbox, const NodeGroup& group, const std::vector<cluster::PodId>& pods, int room);

/// Narrows the options by each of the Scenario's expanders in turn; the seed settles what is left.
const ScaleOption& chooseOption(const World& world, const std::vector<ScaleOption>& options);

} // namespace stowage::controllers
