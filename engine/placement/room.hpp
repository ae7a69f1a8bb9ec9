#pragma once

#include "engine/placement/filters/claims.hpp"

namespace stowage::placement {

/// The two requests in which pods of one kind differ most.
struct Size {
    std::int64_t cpu = 0;
    std::int64_t memory = 0;

    static Size of(const cluster::PodShape& shape);
    bool operator==(const Size&) const = default;
};

/// All that a node's own filters see of the shape, less its Size.
cluster::PodShape withoutSize(cluster::PodShape shape);

/// What a node has for pods of one kind. It may be more than they would get, and is never less.
struct Room {
    static constexpr std::int64_t kAny = std::numeric_limits<std::int32_t>::max();

    std::int64_t pods = 0; ///< Whatever their size.
    Size free;

    std::int64_t podsOf(Size size) const {
        if (size.cpu > free.cpu || size.memory > free.memory) return 0;
        if (pods <= 1) return pods;
        return std::min(
            {pods, size.cpu > 0 ? free.cpu / size.cpu : pods, size.memory > 0 ? free.memory / size.memory : pods});
    }
};

/// Measures that by the filters that look at one node alone. Where the search for devices fails or gives up there is
/// room for any number, since that is to be reported.
class RoomGauge {
public:
    /// The question's pod has a shape without its Size. `countsPods` is false if it is enough to know of one.
    RoomGauge(const Question& question, DeviceAllocator& allocator, bool countsPods);

    /// With the pods of `gone` taken off the node. Without `judgesDevices` there are taken to be enough.
    Room measure(const cluster::Node& node, std::span<const cluster::PodId> gone, bool judgesDevices) const;

private:
    Room byResources(const cluster::Node& node, std::span<const cluster::PodId> gone) const;
    /// Empty if a selector fails.
    std::optional<std::int64_t> podsByDevices(const cluster::Node& node) const;

    const Question& m_question;
    DeviceAllocator& m_allocator;
    ClaimFilter m_claims;
    bool m_countsPods;
};

/// Whether a pod that is nominated to a node keeps this one out of its room there.
bool holdsRoomAgainst(const cluster::Pod& nominee, const cluster::PodShape& shape);

} // namespace stowage::placement
