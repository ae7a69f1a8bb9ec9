#pragma once

#include "engine/api/plan_question.hpp"
#include "engine/manifest/document/reader.hpp"
#include "engine/simulation/options.hpp"

#include <set>

namespace stowage::analysis::planner {

using Question = api::PlanQuestion;
/// Nodes of each candidate.
using Sizes = std::vector<int>;
/// One for each target: the 95th percentile of each size of job, then inference's longest shortfall. kNever stands
/// for work that was never served.
using WaitFigures = std::vector<Duration>;

/// What one node offers, or a pool or Node of the document's own in all.
struct Supply {
    api::Labels labels; ///< Those that all its nodes share.
    int gpus = 0;
    double mostUnits = 0; ///< No more of any GPU resource can be held at once.
};

/// The rack that holds most of one of the document's own pools.
struct OwnRack {
    Name name;
    std::size_t share = 0; ///< That pool's nodes in it.
    std::vector<Name> nodes;
};

/// What a namespace asks for, which decides its quota.
struct TenantNeed {
    Name name;
    double servicePeak = 0;
    double jobSeconds = 0; ///< GPU-seconds.
};

/// A Plan, with all that follows from the document around it.
struct Problem {
    manifest::Document document;
    simulation::Options options; ///< With the first seed.
    std::shared_ptr<const Question> question;
    WaitFigures targets;
    /// Work that comes by then is judged, and the bill is taken up to then.
    Time horizon{0};

    std::vector<manifest::Value> pools; ///< Of each candidate, with no size and no price.
    std::vector<Supply> supplies;       ///< The same.
    std::vector<Supply> ownSupplies;
    std::vector<OwnRack> ownRacks;
    /// Pools whose bill is known without a run. The others' is metered.
    std::set<Name> fixedPools;
    double ownCostPerHour = 0;
    bool leavesWorkOut = false; ///< As far as can be told before a run.
    bool isMetered = false;
    bool needsAutoscaler = false;

    std::vector<TenantNeed> tenants;
    std::set<Name> gpuResources;
    std::set<Name> otherResources;
    bool usesPartitions = false;
    bool usesVolcano = false;
    bool usesKai = false;
    Notices notices;

    /// Designs are numbered so that fewer nodes come first.
    std::size_t designCount() const;
    Sizes sizesOf(std::size_t design) const;
    double fixedCostOf(const Sizes& sizes) const;
    double kilowattsOf(const Sizes& sizes) const;
    /// With those of the document's own nodes, and all that may be ordered.
    int gpusOf(const Sizes& sizes) const;
    bool isWithinLimits(const Sizes& sizes) const;
    simulation::Options optionsFor(int seed) const;
};
using ProblemPtr = std::shared_ptr<const Problem>;

/// The last Plan of the document; null if it has none.
manifest::ManifestPtr findQuestion(const manifest::Document& document);

manifest::Read<ProblemPtr> poseProblem(manifest::Document document, simulation::Options options);

} // namespace stowage::analysis::planner
