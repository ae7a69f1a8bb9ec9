#pragma once

#include "engine/api/object.hpp"
#include "engine/manifest/document.hpp"

namespace stowage::simulation {
class Simulation;
}

namespace stowage::analysis {

struct ServerAnswer {
    Name server;
    bool fits = false;
    std::string why; ///< In plain words, with the amounts; empty when it fits.
};

/// How many servers are left after a check.
struct FunnelStep {
    std::string label;
    int servers = 0;
};

struct WaitingStory {
    std::string summary;            ///< A sentence or two in plain words.
    std::vector<FunnelStep> funnel; ///< From `All servers` down; empty when no pod is waiting for a server.
    std::vector<ServerAnswer> servers;
    std::string message; ///< What kubectl would show.
};

/// Why a workload or a pod waits. Empty if it does not.
std::optional<WaitingStory> explainWaiting(const simulation::Simulation& simulation, const api::ObjectKey& key);

struct DropPreview {
    std::vector<ServerAnswer> servers; ///< For one of its pods. Empty when it would make none.
    std::string summary;               ///< `5 of 32 servers have room for a pod`, or why it would be refused.
};

/// Where the first workload of `dropped` could go if it were applied now, along with the objects beside it.
DropPreview previewDrop(const simulation::Simulation& simulation, const manifest::Document& dropped);

} // namespace stowage::analysis
