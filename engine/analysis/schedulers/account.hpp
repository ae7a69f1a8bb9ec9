#pragma once

#include "engine/analysis/schedulers/losses.hpp"
#include "engine/api/resources.hpp"
#include "engine/api/taints.hpp"
#include "engine/manifest/document/reader.hpp"
#include "engine/simulation/options.hpp"

#include <set>
#include <unordered_map>

/// One document's work under every scheduler. It is read into an Account, which names no scheduler, and a Dialect
/// writes that out for each.
namespace stowage::analysis::schedulers {

/// What a scheduler's set-up depends on.
struct Hardware {
    int minor = 0;
    Name gpu{"nvidia.com/gpu"}; ///< The resource of most of the accelerators. Shares are amounts of it.
    double gpus = 0;            ///< The most that there ever are, with each pool at its largest.
    bool grows = false;
    Name gpuClass; ///< The DeviceClass that stands for `gpu`; empty if there is none.
    /// Pools under DRA that get a device plugin instead, since no work has a claim.
    std::set<Name> pluginPools;
    bool hasPluginGpus = false; ///< These two are as it stands after that.
    bool hasDraGpus = false;
    api::Labels sharedLabels;                    ///< With their values, those that all nodes with GPUs have.
    std::map<Name, std::size_t> domains;         ///< How many values each node label has.
    std::set<Name> labelsOfGpuNodes;             ///< The keys that all of them have.
    std::set<Name> labelsOfAllNodes;             ///< The same, with the nodes that have no GPUs.
    std::optional<std::vector<Name>> tierLabels; ///< Set if the document has HyperNodes: tier 1 first, where known.
};

/// A queue of the document, or a namespace whose work is in none.
struct Tenant {
    Name name;
    Name queue;            ///< What its objects are called: unique, and fit for any scheduler.
    api::ObjectKey source; ///< A Namespace, or the queue.
    int parent = -1;       ///< Always lower than its own index.
    bool isLeaf = true;

    double guarantee = 0; ///< Kept from the others even while it is idle.
    double deserved = 0;  ///< What it may take back from the others.
    bool statesDeserved = false;
    std::optional<double> limit;
    std::map<Name, double> otherLimits; ///< Of CPU, memory and other resources.
    double weight = 1;
    int priority = 0; ///< Above or below the usual.
    bool isReclaimable = true;

    std::set<Name> namespaces; ///< Those that have work in it.
    bool wantsGpus = false;
};

/// How close together some pods are to be: within one value of a node label.
struct Closeness {
    Name level; ///< Empty for a tier of HyperNodes that no label tells, and for "as close as can be".
    bool isRequired = true;
    std::optional<int> tier; ///< Where it was written as one.
};

struct Gang {
    Name name;
    int minimum = 1;
    bool isShared = false; ///< Other workloads are in it too.
};

/// One outermost workload, or all that an entry of a Demand makes for one tenant.
struct Work {
    enum class Shape : std::uint8_t { Pod, Job, CronJob, VolcanoJob, Replicas, Operated };

    api::ObjectKey key;
    Shape shape = Shape::Job;
    bool isGenerated = false;
    bool ends = false;
    int tenant = 0;
    int pods = 1;              ///< At once, in each of its groups.
    int podSets = 1;           ///< How many sorts of pod.
    bool isReplicated = false; ///< It is many groups, or makes many jobs.
    std::optional<Gang> gang;
    std::optional<Closeness> closeness;
    std::optional<std::pair<Closeness, int>> slices; ///< Each so many of its pods are close too.

    Name priorityClass; ///< Empty for the default.
    int priority = 0;
    bool movesPriority = false; ///< Its pods do not name that class themselves.
    bool isPreemptible = true;
    bool mayPreempt = true;

    bool wantsGpus = false;
    int gpusAsCount = 0;          ///< The most of `Hardware::gpu` that one pod asks for.
    int sharedGpus = 0;           ///< Of how many GPUs each pod has a part, by KAI's annotations.
    std::set<Name> deviceClasses; ///< Of its claims.
    std::vector<Name> namedClaims;
    bool hasClaims = false;
    bool hasUncountedClaims = false; ///< A named one, alternatives, `All`, or a part of a device.

    bool mindsNeighbours = false; ///< By pod affinity, or by spread.
    bool wasInKueue = false;
    bool hasKueueFramework = false;
    Name profile; ///< Of kube-scheduler, if it names one.
    /// What its Kueue flavors gave its pods.
    api::Labels nodeSelector;
    std::vector<api::Toleration> tolerations;

    /// How many pods have to run before it has started.
    int quorum() const { return gang ? std::min(gang->minimum, pods) : 1; }
};

/// One object as it is written: in the document, or in its timeline.
struct Item {
    enum class Role : std::uint8_t {
        Other,      ///< It is the same on every side.
        Bystander,  ///< A workload that stays with kube-scheduler.
        Work,       ///< Or a Demand.
        Part,       ///< Something that work has made: a snapshot's pod, or its ReplicaSet.
        Scheduling, ///< A queue, a group or a configuration, which each side replaces with its own.
    };

    manifest::ManifestPtr manifest; ///< Null in the timeline.
    manifest::Value applied;        ///< Only there.
    api::ObjectKey key;
    api::ObjectPtr object; ///< Null for a kind that is not modelled.
    Role role = Role::Other;
    std::vector<int> work; ///< A Demand has several. A part has its owner's.

    manifest::Value tree() const { return manifest ? manifest->tree() : applied; }
};

struct Account {
    Hardware hardware;
    std::vector<Tenant> tenants;
    std::vector<Work> work;
    std::vector<Item> items;  ///< The document's but for its Scenario, then those that the timeline applies.
    std::vector<Name> levels; ///< The node labels that work is kept close by, widest first.
    std::map<Name, int> newPriorityClasses; ///< For priorities that only a scheduler's own objects had.
    std::optional<int> defaultPriority;     ///< Set if there are PriorityClasses at all.
    /// The keys of ResourceQuotas that have become their namespaces' limits.
    std::map<api::ObjectKey, std::vector<Name>> movedQuotas;
    std::unordered_map<api::ObjectKey, int>
        workByKey; ///< For a Demand's jobs, by the name that they are numbered after.

    std::vector<std::string> assumptions;
    Losses losses; ///< Under every scheduler.

    /// Of an outermost workload of a run; null if it is not compared.
    const Work* find(const api::ObjectKey& key) const;
    /// Its own limit or an ancestor's, less what is guaranteed to the others.
    std::optional<double> reachOf(int tenant) const;
};

manifest::Read<Account> accountOf(const manifest::Document& document, const simulation::Options& options);

} // namespace stowage::analysis::schedulers
