#pragma once

#include "engine/analysis/compare/comparison.hpp"
#include "engine/analysis/schedulers/outcome.hpp"

namespace stowage::analysis::schedulers {

struct Question {
    manifest::Document document;
    simulation::Options options;
    std::vector<std::string> only; ///< The ids of some schedulers; empty for all.
    /// Told of each run's clock now and then, on any thread. False stops them all.
    std::function<bool(std::string_view title, Time reached)> keepGoing;
};

/// One run: of the document as it is written, or of a translation.
struct Side {
    std::string_view id;
    std::string_view title;
    std::vector<std::string> setup;
    std::vector<Loss> losses;        ///< Besides those of every side.
    std::vector<ManifestFile> files; ///< None for the document itself.
    Notices notices;                 ///< The first with each message, less those of the document's own run.
    bool isEven = true;              ///< False if it leaves out work that another runs. Then it is never the best.

    Outcome outcome;
    simulation::Figures figures;
    std::optional<double> cost;             ///< Empty if a node has no price.
    std::optional<double> requestsUnserved; ///< As a percentage, where there is a load.
    AppendLog<cluster::ClusterSample> samples;
};

/// One measure, of each side.
struct Figure {
    const char* field;
    const char* label;
    compare::Unit unit = compare::Unit::Count;
    compare::Better better = compare::Better::Neither;
    std::vector<std::optional<double>> values;
    std::vector<bool> isBest; ///< None is, where they hardly differ.
};

struct Section {
    std::string name;
    std::vector<Figure> figures;
};

/// A workload that does not fare the same everywhere.
struct Divergence {
    api::ObjectKey key;
    std::vector<int> fates; ///< Of each side, an index into its own; -1 where it has none.
};

struct Report {
    Time time{0};
    std::vector<Tenant> tenants;
    Name gpu;
    std::vector<std::string> assumptions;
    std::vector<Loss> losses; ///< Under every scheduler.
    std::vector<Side> sides;  ///< The first is the document as it is written.

    std::vector<Section> topics;
    std::vector<std::pair<int, Section>> byTenant; ///< Of those that have work.
    std::vector<Divergence> workloads;             ///< First those that end differently, then by their waits.
};

/// All runs stop at one moment: the options' `until`, or the Scenario's, or else where the last gets nothing more done.
/// If it is stopped, the result has no faults and no value.
manifest::Read<Report> compareSchedulers(const Question& question);

} // namespace stowage::analysis::schedulers
