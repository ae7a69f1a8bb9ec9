#pragma once

#include "engine/api/object.hpp"

#include <array>

namespace stowage::api {

/// Something that should be true of a run: one figure, of one subject, at one moment.
struct Expectation {
    enum class Scope : std::uint8_t { Cluster, Namespace, Workload, Pool };
    enum class Unit : std::uint8_t { Number, Seconds, Word };
    enum class Figure : std::uint8_t {
        State,
        WaitingOn,
        Wait,
        Racks,
        Zones,
        WaitingWorkloads,
        RunningWorkloads,
        SucceededWorkloads,
        FailedWorkloads,
        MedianWait,
        P95Wait,
        WorstWait,
        PendingPods,
        RunningPods,
        GpusHeld,
        GpuHours,
        GpusStranded,
        GpusFailed,
        Utilization,
        Preemptions,
        Disagreements,
        Warnings,
        Nodes,
        Cost,
        CostPerHour,
    };

    struct FigureFacts {
        std::string_view name;
        std::string_view scopes; ///< Those that have it, by name.
        Unit unit = Unit::Number;
        std::string_view words; ///< That it can be.
    };
    static const std::array<FigureFacts, 25> kFigures;

    std::string title; ///< Its author's; may be empty.
    SourceLocation location;
    std::optional<Time> at; ///< By default, the end of the run.
    Scope scope = Scope::Cluster;
    ObjectKey subject; ///< With no group. A namespace or a pool has only its name.
    Figure figure = Figure::State;
    std::string word;
    std::optional<double> atLeast;
    std::optional<double> atMost;

    const FigureFacts& facts() const { return kFigures[static_cast<std::size_t>(figure)]; }
};

/// `cluster`, `namespace`, `workload`, `pool`
std::string_view toString(Expectation::Scope scope);

} // namespace stowage::api
