#pragma once

#include "engine/manifest/traces/row_reader.hpp"

namespace stowage::manifest::traces {

/// A whole job's resources, as far as its row gives them.
struct JobTotals {
    std::optional<double> nodes;
    std::optional<double> cpus;
    std::optional<double> memory;
    std::optional<double> gpus;
};

/// From AllocTRES, or else from ReqTRES, and for what they lack from the columns that older versions have.
JobTotals readSlurmTotals(RowReader& row);
/// `1234.batch`: a part of a job that has a row of its own.
bool isStep(std::string_view id);
/// How many jobs the id stands for: more than one for the waiting tasks of an array, `1234_[1-8,12%2]`.
std::int64_t tasksOf(std::string_view id);

} // namespace stowage::manifest::traces
