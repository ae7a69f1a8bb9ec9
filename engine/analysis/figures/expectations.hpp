#pragma once

#include "engine/api/expectation.hpp"

#include <functional>
#include <span>

namespace stowage::manifest {
class Document;
}

namespace stowage::simulation {
class Simulation;
struct RunInput;
} // namespace stowage::simulation

namespace stowage::analysis {

struct Outcome {
    api::Expectation expectation;
    bool holds = false;
    Time at{0};
    std::string expected; ///< `wait of Job/ml/train is at most 10m`
    std::string found;    ///< `42m`, `Waiting`, `no such workload`
    std::string why;      ///< For one that fails, what holds work up; may be empty.
};

/// Each at its own moment, in the order given. `ended` is a run at its end, and for other moments its input is run
/// again. Empty if `keepGoing` gives that up.
std::vector<Outcome> judge(const simulation::Simulation& ended, std::span<const api::Expectation> expectations,
                           const std::function<bool()>& keepGoing = {});

/// Adds a failure, once, for each field of the Scenario or the Lesson that was not understood, for each entry of the
/// timeline that did nothing, and for all work that was left out. Otherwise a misspelling would pass for a success.
void addMisreadings(const manifest::Document& document, const simulation::Simulation& ended,
                    std::vector<Outcome>& outcomes);

/// Both of those: what every view shows as the verdict on some expectations.
std::vector<Outcome> check(const manifest::Document& document, const simulation::Simulation& ended,
                           std::span<const api::Expectation> expectations, const std::function<bool()>& keepGoing = {});
/// The same, but it makes that run first.
std::vector<Outcome> runAndCheck(const manifest::Document& document,
                                 std::shared_ptr<const simulation::RunInput> runInput,
                                 std::span<const api::Expectation> expectations,
                                 const std::function<bool()>& keepGoing = {});

int countFailed(std::span<const Outcome> outcomes);
/// `All 3 expectations hold`, `1 of 3 expectations fails`
std::string summarise(std::span<const Outcome> outcomes);
std::string outcomesText(std::span<const Outcome> outcomes);
std::string outcomesJson(std::span<const Outcome> outcomes);

} // namespace stowage::analysis
