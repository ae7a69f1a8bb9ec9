#pragma once

#include "views/inspector/sheet.hpp"

namespace stowage::views {

// These ask the engine, so they run on the worker's thread.

Sheet describe(const Engine& engine, const Selection& selection);
/// The events that concern the selection, newest first.
Sheet describeHistory(const Frame& frame, const Selection& selection);

Sheet describeWorkload(const Engine& engine, int workload);
Sheet describePod(const Engine& engine, int pod);
/// The chain from each of the pod's claim templates to the devices of a server.
void describeClaims(Sheet& sheet, const Engine& engine, const simulation::PodView& pod);
/// A link to each of the first few, with its server or else its namespace.
void linkPods(Sheet& sheet, const Frame& frame, const std::vector<int>& pods, bool withServers);

} // namespace stowage::views
