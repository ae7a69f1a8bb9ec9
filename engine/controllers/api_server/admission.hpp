#pragma once

#include "engine/controllers/world.hpp"

namespace stowage::controllers {

/// Why the API server would not store an object.
struct Denial {
    cluster::WaitingOn waitingOn = cluster::WaitingOn::Invalid;
    std::string message;
    cluster::Reason cause = cluster::InvalidSpec{};

    /// As the controller that was refused reports it, with `context` before the message.
    cluster::Condition reported(Name reason, const std::string& context) const;
};

/// All of a pod that admission looks at, but for its spec.
struct Applicant {
    Name ns;
    const api::Labels& labels;
    const api::Labels& annotations;
    bool meetsWebhooks = true; ///< Not if it has met them already, or is only a template.
};

/// What a pod is once the admission plugins have had it. One that a cluster has `stored` is past being refused.
Result<cluster::PodShape, Denial> admitPod(const World& world, const Applicant& pod, api::PodSpec spec, bool stored);

struct Priority {
    int value = 0;
    bool mayPreempt = true;
};

/// Of the named class, or of the default one when the name is empty. Empty if there is no such class.
std::optional<Priority> priorityOf(const cluster::Cluster& cluster, Name priorityClass);
/// The same with the classes that KAI's chart installs, unless the input has a cluster's own list.
std::optional<Priority> priorityBesideKai(const cluster::Cluster& cluster, Name priorityClass);

/// As the ExtendedResourceToleration plugin of a managed API server leaves a pod. It never sees a template.
api::PodSpec withPlatformTolerations(const World& world, api::PodSpec spec);

} // namespace stowage::controllers
