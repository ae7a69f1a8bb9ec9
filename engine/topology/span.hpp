#pragma once

#include "engine/topology/server_layout.hpp"
#include "engine/topology/site.hpp"

namespace stowage::topology {

/// The parts of one server that one pod holds.
struct Footprint {
    int server = 0; ///< As in the Site.
    const ServerLayout* layout = nullptr;
    std::vector<int> parts;
};

/// How far apart a workload's GPUs are.
struct Span {
    enum class NicAlignment : std::uint8_t { NoNics, SamePcieRoot, SameNumaNode, Misaligned, Unknown };

    int servers = 0;
    int racks = 0;
    int zones = 0;
    bool oneNvLinkDomain = false;
    std::string summary; ///< `one NVLink domain`, `one rack`, `3 racks`, `2 zones`.

    /// The slowest link on the best path between any two of its GPUs. Empty with fewer than two, or if not known.
    std::string narrowestLink;
    double narrowestSpeed = 0; ///< GB/s in one direction.
    NicAlignment nics = NicAlignment::NoNics;
};

Span measureSpan(const Site& site, std::span<const Footprint> footprints, const Catalogue& catalogue);

} // namespace stowage::topology
