#pragma once

#include "engine/analysis/chain/link.hpp"
#include "engine/api/object.hpp"
#include "engine/cluster/reasons/condition.hpp"
#include "engine/manifest/document/document.hpp"

namespace stowage::simulation {
class Simulation;
}

namespace stowage::analysis {

struct ServerAnswer {
    Name server;
    bool fits = false;
    std::string why;                   ///< In plain words, with the amounts; empty when it fits.
    std::vector<std::string> blockers; ///< Of something that waits: all of them, where `why` has the first filter's.
};

struct NearMiss {
    Name server;
    std::string how; ///< `is short by 200m cpu, which the DaemonSet kube-system/agent holds`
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
    Name readFor;        ///< The scheduler, if it is not modelled, and all the rest is Stowage's own reading.
    cluster::WaitingOn waitingOn = cluster::WaitingOn::Nothing;
    std::vector<NearMiss> nearestMisses;  ///< A few, nearest first.
    std::vector<api::ObjectKey> inTheWay; ///< The first few workloads that have what it lacks.
    Chain chain;                          ///< From the work itself to the roots of its waiting.

    std::string_view funnelTitle() const {
        return readFor.empty() ? "Where the servers drop out" : "Where they drop out, by Stowage's reading";
    }
};

/// Why a workload or a pod waits. Empty if it does not.
std::optional<WaitingStory> explainWaiting(const simulation::Simulation& simulation, const api::ObjectKey& key);

struct BlockedServers {
    std::vector<Name> servers;
    std::vector<std::string> blockers;

    /// `h100-0, h100-1 and 30 more`
    std::string title() const;
};

/// The servers that do not fit, with those together that have the same blockers. Fewest blockers first.
std::vector<BlockedServers> groupByBlockers(const std::vector<ServerAnswer>& servers);

struct WaitingLine {
    api::ObjectKey key;
    cluster::ConditionPtr why;
};

/// Every outermost workload and bare pod that waits, in the order in which they came.
std::vector<WaitingLine> listWaiting(const simulation::Simulation& simulation);

struct DropPreview {
    std::vector<ServerAnswer> servers; ///< For one of its pods. Empty when it would make none.
    std::string summary;               ///< `5 of 32 servers have room for a pod`, or why it would be refused.
};

/// Where the first workload of `dropped` could go if it were applied now, along with the objects beside it.
DropPreview previewDrop(const simulation::Simulation& simulation, const manifest::Document& dropped);

} // namespace stowage::analysis
