#pragma once

#include "engine/controllers/volcano/votes.hpp"

namespace stowage::controllers::volcano {

/// Why no node takes a task.
struct FitFailure {
    std::string message;
    cluster::Reason cause;
};

/// What a trial found for each task, which is what their statuses are written from.
struct TaskNotes {
    struct Note {
        Status reached = Status::Pending;
        cluster::NodeId node;
        std::shared_ptr<const FitFailure> failure;
        bool followedFailure = false; ///< It was not tried, since another of its role had found no node.
        std::optional<Veto> veto;
        cluster::NodeId promised; ///< By an eviction that was then undone, which has the last word.
    };

    std::vector<Note> tasks;
    std::optional<cluster::NoDomainFits> topologyLimit;
};

} // namespace stowage::controllers::volcano
