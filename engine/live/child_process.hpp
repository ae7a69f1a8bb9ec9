#pragma once

#include "engine/core/time.hpp"

#include <functional>
#include <vector>

/// Reading a live cluster.
namespace stowage::live {

struct ProgramRun {
    enum class End : std::uint8_t { Exited, NotStarted, TimedOut, Cancelled, TooMuchOutput };

    End end = End::Exited;
    int status = 0; ///< Its exit status; -1 if a signal ended it.
    std::string output;
    std::string errors;
};

/// Runs a program that is found on PATH, with no shell and no input. `keepGoing` is asked ten times a second.
/// `settings`, each `NAME=value`, go over the environment of this process.
ProgramRun runProgram(const std::vector<std::string>& arguments, const std::vector<std::string>& settings,
                      Duration timeout, const std::function<bool()>& keepGoing);

} // namespace stowage::live
