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
    std::string cluster;
    std::string kubernetesVersion;
};

struct RunFlags {
    std::string output = "text";
    std::string until;
    std::vector<std::string> featureGates;
    std::string seed;
};

struct SnapshotFlags {
    std::string kubeconfig;
    std::string context;
    std::string outputFile;
    std::string requestTimeout = "1m";
    int pageSize = 500;
    bool redact = false;
    bool showsProgress = false;
};

// Each gives the exit status.

int simulate(const InputFlags& input, const RunFlags& run);
int convert(const InputFlags& input);
int snapshot(const SnapshotFlags& flags);

} // namespace stowage::cli
