#pragma once

#include <string>
#include <vector>

namespace stowage::cli {

constexpr int kRan = 0;
constexpr int kBadInput = 2;

/// Flags as they were typed. An empty one was not given.
struct InputFlags {
    std::vector<std::string> paths;
    bool strict = false;
    std::string kubernetesVersion;
};

struct RunFlags {
    std::string output = "text";
    std::string until;
    std::vector<std::string> featureGates;
    std::string seed;
};

// Each gives the exit status.

int simulate(const InputFlags& input, const RunFlags& run);
int convert(const InputFlags& input);

} // namespace stowage::cli
