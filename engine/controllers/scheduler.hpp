#pragma once

#include "engine/controllers/controller.hpp"
#include "engine/placement/question.hpp"

namespace stowage::controllers {

/// A program that places pods. It has no state, so any copy of a World can ask it; its Controller is what runs.
class Scheduler {
public:
    Scheduler() = default;
    Scheduler(const Scheduler&) = delete;
    Scheduler& operator=(const Scheduler&) = delete;
    virtual ~Scheduler() = default;

    /// What a pod's `schedulerName` usually is for it; empty if there is no such thing.
    virtual Name usualName() const = 0;
    virtual bool handles(const cluster::Cluster&, Name schedulerName) const { return schedulerName == usualName(); }
    /// What people call it, where pods call it that.
    virtual std::string title(Name schedulerName) const { return schedulerName.str(); }
    /// What it would hold a pod to, on a node that no session or cycle has promised anything of.
    virtual placement::Rules rules(const cluster::Cluster& cluster, Name schedulerName) const = 0;
    /// It then acts before the workloads' controllers, so that it can keep them from making pods.
    virtual bool admitsWorkloads() const { return false; }
    virtual std::unique_ptr<Controller> start(const Settings& settings) const = 0;

    bool isFor(const World& world, const cluster::Pod& pod) const;
};

/// The first of the run's that handles the name. The last of them handles all.
const Scheduler& schedulerOf(const World& world, Name schedulerName);
/// Those of the pod's own scheduler. The pod may be of a copy of the world's cluster.
placement::Rules rulesFor(const World& world, const cluster::Pod& pod);

/// What every scheduler says of a pod that has scheduling gates.
cluster::ConditionPtr gatedCondition(const cluster::Pod& pod);

} // namespace stowage::controllers
