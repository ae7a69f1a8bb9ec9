#pragma once

#include "engine/api/object.hpp"
#include "engine/cluster/ids.hpp"
#include "engine/topology/span.hpp"

namespace stowage::cluster {
class Cluster;
}
namespace stowage::simulation {
class Simulation;
}

namespace stowage::analysis {

struct Scoreboard {
    struct Row {
        Name server;
        std::vector<int> scores; ///< Weighted, one for each plugin.
        int total = 0;
    };

    std::vector<std::string> plugins;
    std::vector<Row> leaders;  ///< The chosen server first.
    int feasible = 0;          ///< With only one, the scheduler does not score, and there are no plugins.
    std::string_view chosenAs; ///< Set where an extender chose, in place of the plugins.
};

/// The scores as they stood when the pod was placed. Empty if it came placed, or the run does not keep scores.
std::optional<Scoreboard> explainPlacement(const simulation::Simulation& simulation, api::NamespacedName pod);

/// Of a workload's running pods. Empty when it has none.
std::optional<topology::Span> spanOf(const simulation::Simulation& simulation, const api::ObjectKey& workload);

/// The same for many workloads, reading the racks from the labels only once.
class SpanGauge {
public:
    explicit SpanGauge(const cluster::Cluster& cluster);
    std::optional<topology::Span> measure(cluster::WorkloadId root) const;

private:
    const cluster::Cluster& m_cluster;
    std::vector<int> m_serverOfNode;
    topology::Site m_site;
};

} // namespace stowage::analysis
