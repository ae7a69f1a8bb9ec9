#pragma once

#include "engine/core/time.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace stowage::test {

/// Each flavor is the pool of that name.
constexpr std::array<const char*, 2> kFlavors{"a", "b"};

/// What a ClusterQueue or a Cohort says about GPUs.
struct QuotaTerms {
    struct Flavor {
        int nominal = 0;
        std::optional<int> borrowingLimit;
        std::optional<int> lendingLimit;
    };

    std::string name;
    std::string parent;
    std::array<Flavor, kFlavors.size()> flavors;
};

struct QuotaScenario {
    /// From `at` on, a queue's nominal quota in one flavor is higher by `gpus`.
    struct Raise {
        Time at{0};
        std::size_t holder = 0;
        std::size_t flavor = 0;
        int gpus = 0;
    };

    std::string yaml;
    std::vector<QuotaTerms> terms;
    std::vector<Raise> raises;
};

/// Teams that want more than their quotas, on far more GPUs than those add up to, for two hours. Each pod has the name
/// of its ClusterQueue in its `team` label.
QuotaScenario randomQuotaScenario(std::uint64_t seed);

} // namespace stowage::test
