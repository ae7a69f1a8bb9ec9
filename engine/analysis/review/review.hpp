#pragma once

#include "engine/analysis/questions/staying.hpp"
#include "engine/analysis/review/filter.hpp"
#include "engine/cluster/reasons/condition.hpp"
#include "engine/manifest/document/document.hpp"

#include <array>

namespace stowage::simulation {
class Simulation;
}

/// A first look at someone else's cluster: what waits and why, what is odd, and what it is made of.
namespace stowage::analysis::review {

/// How Stowage's message stands to the one that the cluster recorded. The first two do not agree. The last is in no
/// count: its scheduler is not modelled, so Stowage has a reading and no message.
enum class Agreement : std::uint8_t { Differs, Starts, SameReasons, Same, OwnReading };
std::string_view toString(Agreement agreement);

/// What was said of some pods of one workload, or of a workload that lacks pods.
struct Messages {
    api::ObjectKey workload;
    Name pod; ///< The first of them; empty for the workload itself.
    int count = 1;
    std::optional<std::string> recorded;
    std::string own;
    Agreement agreement = Agreement::Differs; ///< Only with a recorded one.
};

/// The part of a workload that waits for one cause.
struct WaitingWork {
    Messages messages;
    int pods = 0;        ///< Pending or stuck.
    int missingPods = 0; ///< Wanted, but not made.
    double gpus = 0;
    cluster::Sentence why;
};

struct Cause {
    cluster::WaitingOn waitingOn = cluster::WaitingOn::Nothing;
    std::string pattern; ///< What its members' sentences share. It tells the cause again in another review.
    std::string title;   ///< With a range where their figures differ.
    int pods = 0;
    int missingPods = 0;
    double gpus = 0;
    std::vector<Name> tenants;     ///< In order of name.
    std::vector<WaitingWork> work; ///< The most GPUs first.
};

struct OddNode {
    enum class Kind : std::uint8_t {
        NotReady,
        NoDevices,
        FewerGpus,
        Unhealthy,
        BrokenSlices,
        FewerNics,
        RejectsPods,
        Cordoned,
        Tainted,
        OtherDriver,
        OddCondition
    };
    struct Oddity {
        Kind kind = Kind::NotReady;
        std::string text;
    };

    Name name;
    Name pool;
    int gpusLost = 0; ///< That new pods cannot have because of it.
    std::vector<Oddity> oddities;
};
std::string_view toString(OddNode::Kind kind);

struct BlockedDrain {
    Name node;
    Chain blockers;
};

/// The nodes of one pool that are of one machine type.
struct PoolFacts {
    Name pool; ///< Empty for those that are in none.
    Name machineType;
    Name machine; ///< Of the catalogue, if it was recognised.
    Name product;
    bool isNodePool = false;
    int nodes = 0;
    int gpus = 0;
    int gpusInUse = 0;
    int blocks = 0;
    int racks = 0;
    int nvLinkDomains = 0;
    std::vector<Name> zones;
};

/// The labels by which the nodes are told apart.
struct LabelUse {
    enum class Role : std::uint8_t { Block, Rack, NvLinkDomain, Pool, MachineType };

    Name key; ///< The one that most nodes were read by; empty if there is none.
    bool isPicked = false;
    int values = 0;
};
/// The fields of a SiteLabels, in the order of Role.
constexpr std::array<const char*, 5> kRoleFields{"block", "rack", "nvLinkDomain", "pool", "machineType"};

/// Of the whole cluster, whatever the filter.
struct Totals {
    int nodes = 0;
    int readyNodes = 0;
    int oddNodes = 0;
    int gpus = 0;
    int gpusInUse = 0;
    int gpusFree = 0;
    int gpusFailed = 0;
    int gpusLost = 0;
    double gpusBlocked = 0;
    int runningPods = 0;
    int pendingPods = 0;
    int waitingWorkloads = 0;
    std::array<int, 4> messages{}; ///< Recorded ones, by Agreement.

    int recorded() const { return messages[0] + messages[1] + agreeing(); }
    int agreeing() const { return messages[2] + messages[3]; }
};

struct Review {
    Time time{0};
    std::string context; ///< These three are from the Snapshot object, if there is one.
    std::string takenAt;
    std::vector<std::string> gaps; ///< What the import could not read, and which conclusions that weakens.
    Totals totals;
    std::vector<Cause> causes;               ///< The most GPUs first.
    std::vector<Messages> messages;          ///< Those with a recorded one; what does not agree is first.
    std::vector<OddNode> oddNodes;           ///< The most GPUs lost first.
    std::vector<Stay> idleNodes;             ///< Those that are little used, the costliest first.
    std::vector<BlockedDrain> blockedDrains; ///< Those that a budget blocks first.
    std::vector<PoolFacts> pools;            ///< In order of name.
    std::array<LabelUse, kRoleFields.size()> labels;
    std::vector<std::pair<Name, int>> nodeLabels; ///< Every key, with how many values it has.
    std::vector<Name> tenants;
};

/// `document` is the one that is being run. The filter narrows the causes, the messages and the lists of nodes.
Review reviewOf(const simulation::Simulation& simulation, const manifest::Document& document,
                const Filter& filter = {});

/// A node, an outermost workload or a pod.
struct Match {
    api::ObjectKey key;
    State state = State::Running;
    Name place;      ///< A node's pool, or a pod's node.
    double gpus = 0; ///< A node's; those that a pod or a workload holds.
};

/// Nodes, then workloads, then pods, each in the order of the input. A node is a tenant's if it runs a pod of theirs.
std::vector<Match> findMatches(const simulation::Simulation& simulation, const Filter& filter);

} // namespace stowage::analysis::review
