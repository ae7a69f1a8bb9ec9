#pragma once

#include "engine/api/devices.hpp"
#include "engine/api/pod.hpp"
#include "engine/cluster/amounts.hpp"
#include "engine/cluster/card_wish.hpp"
#include "engine/core/shared_map.hpp"

namespace stowage::cluster {

/// A container's wish for an extended resource, which DRA may have to meet.
struct ExtendedRequest {
    Name resource;
    std::int64_t count = 0;
    Name requestName;        ///< `container-0-request-1`
    bool shortLived = false; ///< Of an init container, which can reuse the devices of those after it.
    int container = 0;

    bool operator==(const ExtendedRequest&) const = default;
};

/// What the scheduler needs of an admitted pod, less all that tells one replica from the next.
struct PodShape {
    explicit PodShape(const api::PodSpec& admitted);

    Amounts requests;
    // A container that leaves out CPU or memory is scored as if it asked for a little.
    Amounts scoredAsPlaced;
    Amounts scoredAsIncoming;   ///< NodeResourcesFit overlooks pod-level resources when it scores the pod itself.
    api::ResourceList quotaUse; ///< By the names that a ResourceQuota uses.
    std::vector<ExtendedRequest> extendedRequests;
    std::vector<api::ContainerPort> hostPorts;
    std::vector<Name> images;
    CardWish cards;

    api::Labels nodeSelector;
    api::NodeAffinity nodeAffinity;
    std::vector<api::Toleration> tolerations;
    std::vector<api::PodAffinityTerm> affinity;
    std::vector<api::PodAffinityTerm> antiAffinity;
    std::vector<api::SpreadConstraint> spread;
    std::vector<Name> nodeFeatures;

    Name schedulerName;
    Name priorityClass;
    int priority = 0;
    bool mayPreempt = true;
    bool bestEffort = false;
    bool hasDeadline = false;

    /// By its node selector and its required node affinity.
    bool allowsNode(Name nodeName, const api::Labels& labels) const;
    bool operator==(const PodShape&) const = default;
};

std::uint64_t hashOf(const PodShape& shape);
std::uint64_t hashOf(const api::ClaimSpec& spec);

/// Gives equal values one address, which is what the placement caches are keyed by.
template <typename T>
class Interner {
public:
    std::shared_ptr<const T> intern(const T& value) {
        const std::uint64_t hash = hashOf(value);
        for (const std::shared_ptr<const T>& known : m_values.valueOf(hash))
            if (*known == value) return known;
        return m_values[hash].emplace_back(std::make_shared<const T>(value));
    }

private:
    SharedMap<std::uint64_t, std::vector<std::shared_ptr<const T>>> m_values;
};

/// What one such pod counts as, by the names that a ResourceQuota uses.
api::ResourceList quotaUseOf(const api::ResourceList& requests, const api::ResourceList& limits);

} // namespace stowage::cluster
