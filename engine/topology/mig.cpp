#include "engine/topology/mig.hpp"

#include "engine/api/names.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

namespace stowage::topology {

std::string deviceSpelling(Name profile) {
    std::string text = profile.str();
    std::erase(text, '.');
    std::ranges::replace(text, '+', '-');
    return text;
}

std::string resourceSpelling(Name profile) {
    std::string text = profile.str();
    std::ranges::replace(text, '+', '.');
    return text;
}

int computeSlicesOf(std::string_view profile) {
    const bool isProfile = profile.size() > 2 && profile[0] >= '1' && profile[0] <= '7' && profile[1] == 'g';
    return isProfile ? profile[0] - '0' : 0;
}

api::MigProfile resolveMigProfile(std::string_view profile, const api::Machine* machine) {
    if (machine)
        for (const api::MigProfile& known : machine->gpus.migProfiles)
            if (known.name == profile || resourceSpelling(known.name) == profile) return known;

    const int compute = computeSlicesOf(profile);
    const std::size_t unit = profile.find("gb");
    const std::int64_t gigabytes =
        compute > 0 && unit > 3
            ? std::clamp<std::int64_t>(parseInteger(profile.substr(3, unit - 3)).value_or(0), 0, 9999)
            : 0;
    api::MigProfile usual{Name(profile)};
    usual.capacity[api::names::kMemory] = Quantity::fromUnits(gigabytes * 1'000'000'000);
    const auto placed = [&usual](int size, std::vector<int> starts) {
        usual.size = size;
        usual.starts = std::move(starts);
        return usual;
    };
    // Of the 1g profiles, those that no known GPU fits into one memory slice.
    if (compute == 1 && (gigabytes == 20 || gigabytes >= 35)) return placed(2, {0, 2, 4, 6});
    switch (compute) {
    case 0:
    case 1: return placed(1, {0, 1, 2, 3, 4, 5, 6});
    case 2: return placed(2, {0, 2, 4});
    case 3: return placed(4, {0, 4});
    case 4: return placed(4, {0});
    default: return placed(api::kMigSlices, {0});
    }
}

} // namespace stowage::topology
