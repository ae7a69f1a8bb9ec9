#pragma once

#include "engine/cluster/cluster.hpp"

namespace stowage::placement {

/// What every filter and score is asked about: this pod, in this cluster, under this profile.
struct Question {
    const cluster::Cluster& cluster;
    const cluster::Pod& pod;
    const api::SchedulerProfile& profile;

    const cluster::PodShape& shape() const { return *pod.shape; }
    bool runs(api::Plugin filter) const { return profile.enabled[filter]; }
};

constexpr int kMostScore = 100;

} // namespace stowage::placement
