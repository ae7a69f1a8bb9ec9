#pragma once

#include "engine/api/object.hpp"
#include "engine/cel/selector.hpp"

namespace stowage::simulation {
class Simulation;
}

namespace stowage::analysis {

struct DeviceAnswer {
    enum class Outcome : std::uint8_t { Chosen, Suitable, TurnedAway };

    Name driver;
    Name device;
    Outcome outcome = Outcome::TurnedAway;
    std::string why; ///< The selector, constraint, taint or holder that turned it away.
};

struct RequestTrace {
    Name request;
    Name deviceClass;
    std::string wanted; ///< `2 devices`, `all devices`.
    std::vector<std::string> selectors;
    std::vector<DeviceAnswer> devices;
};

/// The chain from a pod's entry, through its template and claim, to the devices of one server.
struct ClaimTrace {
    Name entry;
    Name claimTemplate; ///< Empty for a named claim.
    Name claim;
    Name server;
    std::vector<std::string> constraints;
    std::vector<RequestTrace> requests;
};

/// With no `server`: the pod's own, or for a Pending pod the one that came closest.
std::vector<ClaimTrace> traceClaims(const simulation::Simulation& simulation, api::NamespacedName pod,
                                    Name server = {});

struct DeviceMatches {
    struct Match {
        Name server;
        int unit = 0; ///< In the server's layout.
    };

    std::vector<Match> matches;
    int devices = 0; ///< How many were asked.
    int errors = 0;  ///< On how many the expression failed; a real scheduler gives up at the first.
    std::string firstError;
};

Result<DeviceMatches, cel::CompileError> findDevices(const simulation::Simulation& simulation,
                                                     std::string_view expression);

struct Room {
    std::string what; ///< `1g.10gb`, `whole GPU`, `memory`.
    bool fits = false;
    std::string answer; ///< `4 places`, `none: slices 0, 2 and 5 are taken`, `30Gi`.
};

/// What still fits on a part of a server.
std::vector<Room> roomOn(const simulation::Simulation& simulation, Name server, int part);

} // namespace stowage::analysis
