#pragma once

#include "engine/controllers/api_server/admission.hpp"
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
    /// Null if another's controller does its work, as kube-scheduler's does for an extender.
    virtual std::unique_ptr<Controller> start(const Settings& settings) const = 0;

    /// The objects that its installation has, going by the signs of it among these. Empty if there are none.
    virtual std::vector<api::ObjectPtr> impliedBy(const std::vector<api::ObjectPtr>&, Notices&) const { return {}; }
    virtual bool hasWebhook(const cluster::Cluster&) const { return false; }
    /// What that webhook makes of any new pod.
    virtual std::optional<Denial> mutate(const cluster::Cluster&, const Applicant&, api::PodSpec&) const { return {}; }
    /// Adds to the shape of one of its own pods what only it reads.
    virtual void complete(const cluster::Cluster&, const api::PodSpec&, cluster::PodShape&) const {}
    /// Gives notice of what one of its own pods uses that is not modelled.
    virtual void noteLimits(World&, const cluster::Pod&) const {}

    bool isFor(const World& world, const cluster::Pod& pod) const;
};

/// The first of the run's that handles the name. The last of them handles all.
const Scheduler& schedulerOf(const World& world, Name schedulerName);
/// Those of the pod's own scheduler. The pod may be of a copy of the world's cluster.
placement::Rules rulesFor(const World& world, const cluster::Pod& pod);

/// What every scheduler says of a pod that has scheduling gates.
cluster::ConditionPtr gatedCondition(const cluster::Pod& pod);

} // namespace stowage::controllers
