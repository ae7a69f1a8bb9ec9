#include "engine/api/mig_layout.hpp"

#include <algorithm>

namespace stowage::api {

Result<std::vector<MigPlacement>> layOutPartitions(const Machine::Gpus& gpus, const std::vector<Name>& profiles) {
    std::vector<MigPlacement> layout;
    for (const Name name : profiles) {
        const MigProfile* profile = gpus.migProfile(name);
        if (!profile) return failure(fmt::format("{} has no MIG profile \"{}\"", gpus.product, name));
        layout.push_back({*profile});
    }
    std::ranges::stable_sort(layout, &MigProfile::goesBefore, &MigPlacement::profile);
    unsigned taken = 0;
    ResourceList left = gpus.migCapacity();
    for (MigPlacement& placement : layout) {
        const std::optional<int> start = placement.profile.bestStart(taken);
        left.subtract(placement.profile.capacity);
        if (!start || std::ranges::any_of(left, [](const auto& entry) { return entry.second.sign() < 0; }))
            return failure(fmt::format("does not fit on one GPU: there is no room for a {}", placement.profile.name));
        placement.start = *start;
        taken |= placement.profile.slicesFrom(*start);
    }
    std::ranges::sort(layout, {}, &MigPlacement::start);
    return layout;
}

} // namespace stowage::api
