#pragma once

#include "app/cli/input.hpp"

namespace stowage::cli {

/// Those of `stowctl compare` that are about schedulers.
struct SchedulersFlags {
    bool isAsked = false;
    std::string only;
    std::string folder;

    std::vector<Flag> all();
};

/// Gives the exit status.
int compareUnderSchedulers(const InputFlags& input, const SchedulersFlags& flags, const std::string& output,
                           bool isWhole);

} // namespace stowage::cli
