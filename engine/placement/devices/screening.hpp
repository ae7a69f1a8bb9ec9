#pragma once

#include "engine/cluster/cluster.hpp"

namespace stowage::placement {

/// Remembers what each selector said of each distinct device.
class SelectorAnswers {
public:
    explicit SelectorAnswers(bool plain) : m_plain(plain) {}
    /// Answers are kept by address, and a device or a class that the cluster has let go of may pass its address on.
    void forgetIfStale(const cluster::Cluster& cluster);
    Result<bool> matches(const cel::Selector& selector, const api::Device& device);
    /// False also when one of them fails.
    bool allMatch(const std::vector<api::SelectorPtr>& selectors, const api::Device& device);

private:
    using Key = std::pair<const cel::Selector*, const api::Device*>;
    struct Hash {
        std::size_t operator()(const Key& key) const {
            return mixHash(reinterpret_cast<std::uintptr_t>(key.first), reinterpret_cast<std::uintptr_t>(key.second));
        }
    };

    bool m_plain;
    cluster::Stamp m_epoch = 0;
    std::unordered_map<Key, bool, Hash> m_answers;
};

/// Whether one device could serve one request, going by what is allocated now and leaving constraints aside.
struct Screening {
    /// In the order in which they are tested. From TooSmall on, the selectors have matched.
    enum class Obstacle : std::uint8_t {
        None,
        Failed,
        GateOff,
        InUse,
        ClassSelector,
        RequestSelector,
        TooSmall,
        CapacityTaken,
        CountersTaken,
        Tainted,
    };

    Obstacle obstacle = Obstacle::None;
    int index = 0;              ///< Of the selector, the capacity, the counter or the taint.
    std::string error;          ///< Set when that selector failed, rather than said no.
    api::ResourceList consumes; ///< Of a device that can be shared.
};

/// The devices that a node can be given, in the order in which the allocator tries them.
struct Reachable {
    std::vector<const cluster::Offer*> offers;
    const cluster::Pool* firstBadPool = nullptr; ///< Incomplete or invalid.
    const cluster::Pool* invalidPool = nullptr;
};

/// `withNeighbours` adds the other nodes' devices of the same slices, on which upstream runs the selectors too.
Reachable reachableDevices(const cluster::Cluster& cluster, const cluster::Node& node, bool withNeighbours = false);
bool isShareable(const cluster::Cluster& cluster, const api::Device& device);
/// What an allocation uses of one capacity, under its request policy. Empty if the policy has no place for it.
std::optional<Quantity> roundedRequest(const api::DeviceCapacity& capacity, const Quantity* asked, bool inThousandths);

/// For `All` the selectors are tested before InUse, since a match that is taken fails the request.
Screening screenDevice(const cluster::Cluster& cluster, SelectorAnswers& answers, const api::DeviceOption& option,
                       const api::DeviceClass& deviceClass, const cluster::Offer& offer);

} // namespace stowage::placement
