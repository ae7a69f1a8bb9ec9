#pragma once

#include "engine/manifest/traces/cells.hpp"
#include "engine/manifest/traces/table.hpp"

#include <array>

namespace stowage::manifest::traces {

/// What a column says of a job.
enum class Role : std::uint8_t {
    Name,
    Id,
    Tenant,
    Priority,
    Submit,
    Start,
    End,
    Duration,
    Limit,
    State,
    Pods,
    Gpus,
    GpuShare,
    Model,
    Cpus,
    Memory,
    Tres,
    AskedTres,
};

struct RoleInfo {
    std::string_view key; ///< On the command line.
    std::string_view title;
    Measure measure;
    /// What traces call it, likeliest first, without units or what stands between words.
    std::string_view names;
};
/// In the order of Role.
extern const std::array<RoleInfo, 18> kRoles;

inline const RoleInfo& infoOf(Role role) {
    return kRoles[static_cast<std::size_t>(role)];
}

enum class Format : std::uint8_t { Jobs, Slurm, OpenbPods, Nodes };
/// `Slurm's sacct`
std::string_view toString(Format format);

struct Column {
    int index = -1;
    std::string unit; ///< Of its bare numbers; empty to go by its name and its values.
};

/// How to read a table.
struct Mapping {
    Format format = Format::Jobs;
    std::array<Column, kRoles.size()> columns;
    bool amountsArePerPod = false; ///< Or else they are the whole job's, unless a column's name says `per node`.
    int gpusPerNode = 8;           ///< A larger job is split into pods, where no column gives their number.
    bool wholeGpus = false;        ///< Round a part of a GPU up.
    std::optional<DateOrder> dates;
    std::optional<char> decimalMark;

    Column& operator[](Role role) { return columns[static_cast<std::size_t>(role)]; }
    const Column& operator[](Role role) const { return columns[static_cast<std::size_t>(role)]; }
};

Mapping guessMapping(const Table& table);
/// `gpus=COLUMN`, by name or by number from 1. With no column, the role is left out.
Result<void> assignColumn(Mapping& mapping, const Table& table, std::string_view assignment);
/// `memory=Gi`
Result<void> assignUnit(Mapping& mapping, std::string_view assignment);

/// A column's name, taken apart: `Memory per node (GB)`.
struct Heading {
    std::string name;
    std::string unit;
    bool isPerPod = false;
};
Heading readHeading(std::string_view text, Measure measure);
bool isKnownColumn(std::string_view heading);

} // namespace stowage::manifest::traces
