#include "engine/manifest/traces/mapping.hpp"

#include "engine/core/text.hpp"
#include "engine/manifest/traces/spelling.hpp"

#include <algorithm>

#include <fmt/ranges.h>

namespace stowage::manifest::traces {

const std::array<RoleInfo, 18> kRoles{{
    {"name", "Name", Measure::Text, "jobname name job podname workload taskname task"},
    {"id", "Id", Measure::Text, "jobid jobidraw id"},
    {"tenant", "Tenant", Measure::Text,
     "tenant namespace account vc organization organisation team project department group user username owner"},
    {"priority", "Priority", Measure::Text, "priority priorityclass jobtype"},
    {"submit", "Submitted", Measure::Time,
     "submit submittime submittedtime submitted submittedat submitat submitdate submissiontime submission "
     "creationtime created createdat arrival arrivaltime timestamp date"},
    {"start", "Started", Measure::Time, "start starttime started startedat startdate scheduledtime"},
    {"end", "Ended", Measure::Time,
     "end endtime ended endedat enddate finish finishtime finished finishedat completiontime deletiontime"},
    {"duration", "Duration", Measure::Time, "duration elapsedraw elapsed elapsedtime runtime walltime length"},
    {"limit", "Time limit", Measure::Time, "timelimit timelimitraw"},
    {"state", "State", Measure::Text, "state jobstate status"},
    {"pods", "Pods or nodes", Measure::Count,
     "pods replicas workers workernum numworkers parallelism instances nodes nnodes allocnodes reqnodes nodenum "
     "numnodes nodecount"},
    {"gpus", "GPUs", Measure::Count,
     "gpus gpu numgpu numgpus gpunum ngpus gpucount gpurequest gpusrequested numberofgpus gpucapacitynum allocgres "
     "reqgres"},
    {"gpu-share", "Part of each GPU", Measure::Count, "gpushare gpufraction"},
    {"model", "GPU model", Measure::Text, "gpuspec gpumodel gpuproduct"},
    {"cpus", "CPUs", Measure::Count,
     "cpus cpu alloccpus ncpus reqcpus numcpu numcpus cpunum cpucount cpurequest cpucores cores vcpus vcpu"},
    {"memory", "Memory", Measure::Bytes, "memory mem reqmem ram memoryrequest memrequest"},
    {"tres", "Allocated TRES", Measure::Text, "alloctres"},
    {"asked-tres", "Requested TRES", Measure::Text, "reqtres"},
}};

namespace {

std::string joined(std::string_view heading) {
    std::string name = slugOf(heading);
    std::erase(name, '-');
    return name;
}

/// -1 if none has any of the space-separated names, of which an earlier one wins.
int findColumn(const Table& table, std::string_view names, Measure measure = Measure::Text, int except = -1) {
    std::vector<std::string> headings;
    for (const std::string& heading : table.header) headings.push_back(readHeading(heading, measure).name);
    for (const std::string_view name : split(names, ' '))
        for (int column = 0; column < std::ssize(headings); ++column)
            if (headings[column] == name && column != except) return column;
    return -1;
}

Format recognise(const Table& table) {
    const auto has = [&table](std::string_view names) { return findColumn(table, names) >= 0; };
    if ((has("sn") && has("gpu")) || has("gpucapacitynum")) return Format::Nodes;
    if (has("numgpu") && has("gpumilli")) return Format::OpenbPods;
    const bool isSlurm = has("alloctres reqtres alloccpus allocgres reqmem elapsedraw nnodes") ||
                         (has("jobid jobidraw") && table.separator == '|');
    return isSlurm ? Format::Slurm : Format::Jobs;
}

bool holdsPriorities(const Table& table, int column) {
    for (std::size_t row = 0; row < table.rows(); ++row)
        if (!table.cell(row, column).empty() && !parsePriority(table.cell(row, column))) return false;
    return true;
}

Result<std::pair<Role, std::string_view>> splitAssignment(std::string_view assignment) {
    const std::size_t equals = assignment.find('=');
    const auto* role = std::ranges::find(kRoles, assignment.substr(0, equals), &RoleInfo::key);
    if (equals != std::string_view::npos && role != kRoles.end())
        return std::pair(static_cast<Role>(role - kRoles.begin()), assignment.substr(equals + 1));
    std::vector<std::string_view> keys;
    for (const RoleInfo& known : kRoles) keys.push_back(known.key);
    return failure(
        fmt::format("{} must start with one of these, then '=': {}", inQuotes(assignment), fmt::join(keys, " ")));
}

} // namespace

std::string_view toString(Format format) {
    constexpr std::array<std::string_view, 4> kNames{"a list of jobs", "Slurm's sacct", "openb's pods",
                                                     "a list of nodes"};
    return kNames[static_cast<std::size_t>(format)];
}

Heading readHeading(std::string_view text, Measure measure) {
    const std::string slug = slugOf(text);
    const std::vector<std::string_view> words = split(slug, '-');
    Heading heading;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (words[i] == "per" && i + 1 < words.size() && isOneOf(words[i + 1], "pod node worker replica instance")) {
            heading.isPerPod = true;
            ++i;
        } else if (i > 0 && unitSize(words[i], measure) && !isOneOf(words[i], "gpu gpus cpu cpus")) {
            heading.unit = words[i];
        } else if (i == 0 || !isOneOf(words[i], "in utc")) {
            heading.name += words[i];
        }
    }
    if (heading.name == "timelimitraw") heading.unit = "min";
    if (heading.name == "hours" || heading.name == "minutes" || heading.name == "seconds")
        heading.unit = std::exchange(heading.name, "duration");
    return heading;
}

bool isKnownColumn(std::string_view heading) {
    return heading.size() < 64 && std::ranges::any_of(kRoles, [heading](const RoleInfo& role) {
               return isOneOf(readHeading(heading, role.measure).name, role.names);
           });
}

Mapping guessMapping(const Table& table) {
    Mapping mapping{recognise(table)};
    const int thousandths = mapping.format == Format::OpenbPods ? findColumn(table, "gpumilli") : -1;
    for (std::size_t role = 0; role < kRoles.size(); ++role)
        mapping.columns[role].index = findColumn(table, kRoles[role].names, kRoles[role].measure, thousandths);
    if (thousandths >= 0) mapping[Role::GpuShare].index = thousandths;
    if (mapping.format == Format::Nodes) mapping[Role::Model].index = findColumn(table, "gpumodel model");
    // Slurm's priority only orders its queue, where one in Kubernetes also preempts.
    if (mapping.format == Format::Slurm || !holdsPriorities(table, mapping[Role::Priority].index))
        mapping[Role::Priority] = {};
    // Traces that count nodes give a job's totals, and those that count workers give each one's part.
    const int pods = mapping[Role::Pods].index;
    mapping.amountsArePerPod = pods >= 0 && joined(table.header[pods]).find("node") == std::string::npos;
    return mapping;
}

Result<void> assignColumn(Mapping& mapping, const Table& table, std::string_view assignment) {
    const auto parts = splitAssignment(assignment);
    if (!parts) return failure(parts.error());
    const std::string_view name = parts->second;
    auto found = std::ranges::find(table.header, name);
    if (found == table.header.end()) found = std::ranges::find(table.header, joined(name), joined);
    const std::int64_t number =
        found != table.header.end() ? found - table.header.begin() + 1 : parseInteger(name).value_or(0);
    if (!name.empty() && (number < 1 || number > std::ssize(table.header)))
        return failure(
            fmt::format("there is no column {}; the header has: {}", inQuotes(name), fmt::join(table.header, ", ")));
    mapping[parts->first].index = name.empty() ? -1 : static_cast<int>(number - 1);
    return {};
}

Result<void> assignUnit(Mapping& mapping, std::string_view assignment) {
    const auto parts = splitAssignment(assignment);
    if (!parts) return failure(parts.error());
    const RoleInfo& role = infoOf(parts->first);
    if (role.measure == Measure::Text) return failure(fmt::format("{} has no unit", role.key));
    if (!unitSize(parts->second, role.measure))
        return failure(
            fmt::format("{} is not one of these: {}", inQuotes(parts->second), fmt::join(unitsOf(role.measure), " ")));
    mapping[parts->first].unit = parts->second;
    return {};
}

} // namespace stowage::manifest::traces
