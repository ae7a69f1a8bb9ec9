#pragma once

#include "engine/manifest/document/reader.hpp"
#include "engine/simulation/frame.hpp"
#include "engine/simulation/options.hpp"

#include <functional>

namespace stowage::analysis {

struct ReportRequest {
    manifest::Document document;
    simulation::Options options;
    std::optional<Time> at; ///< By default, the end of the run.
    std::string title;      ///< By default, the Scenario's name, or else the first file's.
    bool findsFixes = true;
    /// Asked often. False gives the report up.
    std::function<bool()> keepGoing;
};

std::string titleOf(const ReportRequest& request);

/// One page that loads nothing and runs nothing. It makes the run itself. Empty if it was given up.
manifest::Read<std::string> htmlReport(const ReportRequest& request);
/// The report's picture of the cluster, as a file of its own.
std::string topologySvg(const simulation::Frame& frame);

} // namespace stowage::analysis
