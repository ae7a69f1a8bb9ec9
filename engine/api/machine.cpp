#include "engine/api/machine.hpp"

#include "engine/api/names.hpp"

#include <algorithm>

namespace stowage::api {

std::optional<int> MigProfile::bestStart(unsigned taken) const {
    std::optional<int> best;
    // Few profiles can use the last slice, so one that can takes it.
    for (const int start : starts)
        if ((slicesFrom(start) & taken) == 0 && (!best || start + size == kMigSlices)) best = start;
    return best;
}

bool MigProfile::goesBefore(const MigProfile& other) const {
    return size != other.size ? size > other.size : starts.size() < other.starts.size();
}

const MigProfile* Machine::Gpus::migProfile(Name profile) const {
    const auto found = std::ranges::find(migProfiles, profile, &MigProfile::name);
    return found == migProfiles.end() ? nullptr : &*found;
}

ResourceList Machine::Gpus::migCapacity() const {
    ResourceList total;
    total[names::kMemory] = memory;
    for (const MigProfile& profile : migProfiles) total.raiseTo(profile.capacity);
    return total;
}

} // namespace stowage::api
