#include "engine/manifest/traces/trace.hpp"

#include "engine/core/text.hpp"
#include "engine/manifest/traces/slurm.hpp"
#include "engine/manifest/traces/spelling.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <unordered_map>

#include <fmt/ranges.h>

namespace stowage::manifest::traces {
namespace {

constexpr int kMostPods = 100'000;
constexpr int kMostGpusOfNode = 64;
constexpr int kMostNodesOfPool = 100'000;
constexpr std::int64_t kWhole = 1000;
constexpr Duration kYear = std::chrono::days(365);

Duration fromSeconds(double seconds) {
    return Duration(std::llround(seconds * 1000));
}

/// Not for the error of a division.
std::int64_t roundedUp(double amount) {
    return std::llround(std::ceil(amount - 1e-6));
}

/// Gives the second `train` the name `train-2`.
class UniqueNames {
public:
    std::string take(const std::string& scope, const std::string& name) {
        const int uses = ++m_uses[scope + "/" + name];
        return uses == 1 ? name : take(scope, fmt::format("{}-{}", name, uses));
    }

private:
    std::unordered_map<std::string, int> m_uses;
};

/// As GPU feature discovery spells a product in its label.
std::vector<std::string> readModels(RowReader& row) {
    std::vector<std::string> models;
    for (const std::string_view written : split(row.text(Role::Model), '|')) {
        std::string model(trimmed(written));
        std::ranges::replace(model, ' ', '-');
        const auto isAllowed = [](char c) {
            return std::isalnum(static_cast<unsigned char>(c)) || c == '-' || c == '_' || c == '.';
        };
        if (model.size() > 63 || !std::ranges::all_of(model, isAllowed))
            row.fail(Role::Model, "cannot be the value of a label");
        else if (!model.empty() && model != "nan")
            models.push_back(std::move(model));
    }
    return models;
}

Totals readTotals(RowReader& row) {
    if (row.mapping().format == Format::Slurm || row.has(Role::Tres) || row.has(Role::AskedTres))
        return readSlurmTotals(row);
    Totals totals{row.amount(Role::Pods), row.amount(Role::Cpus), row.amount(Role::Memory), row.amount(Role::Gpus)};
    if (row.has(Role::Gpus) && row.text(Role::Gpus).empty()) row.note("an empty number of GPUs is taken as none");
    const std::optional<double> share = row.amount(Role::GpuShare);
    if (share > 1) row.fail(Role::GpuShare, "is more than a whole GPU: give the column a unit (--unit)");
    if (share > 0 && (totals.gpus == 1 || !row.has(Role::Gpus))) totals.gpus = share;
    return totals;
}

void readSize(RowReader& row, TraceJob& job) {
    const Totals totals = readTotals(row);
    const double gpus = totals.gpus.value_or(0);
    const bool isSplit = !totals.nodes && gpus > row.mapping().gpusPerNode && !row.isPerPod(Role::Gpus);
    const double pods = isSplit ? std::ceil(gpus / row.mapping().gpusPerNode) : std::max(1.0, totals.nodes.value_or(1));
    if (pods > kMostPods || pods != std::floor(pods)) {
        const Role culprit = !row.text(Role::Tres).empty()        ? Role::Tres
                             : !row.text(Role::AskedTres).empty() ? Role::AskedTres
                             : isSplit                            ? Role::Gpus
                                                                  : Role::Pods;
        return row.fail(culprit, "does not give a whole number of pods, up to the limit of 100,000");
    }
    job.pods = static_cast<int>(pods);
    if (isSplit)
        row.note(fmt::format("a job of more than {} GPUs is split into pods; --gpus-per-node sets the size",
                             row.mapping().gpusPerNode));
    if (job.pods > 1 && !isSplit && row.mapping().format != Format::Slurm)
        row.note(row.isPerPod(Role::Gpus) ? "the GPUs are taken as each pod's; --amounts says otherwise"
                                          : "the GPUs are taken as the whole job's; --amounts says otherwise",
                 Severity::Info);

    const auto each = [&](Role role, std::optional<double> amount) {
        return amount.value_or(0) / (row.isPerPod(role) ? 1 : pods);
    };
    constexpr std::int64_t kMebibyte = 1 << 20;
    job.size = {roundedUp(each(Role::Cpus, totals.cpus) * kWhole),
                roundedUp(each(Role::Memory, totals.memory) / kMebibyte) * kMebibyte,
                roundedUp(each(Role::Gpus, gpus) * kWhole)};
    std::int64_t& milliGpus = job.size.milliGpus;
    if (milliGpus > 0) job.size.models = readModels(row);
    if (!job.size.models.empty())
        row.note("a job that names GPU models runs only on nodes with that nvidia.com/gpu.product", Severity::Info);
    if (milliGpus % kWhole == 0) return;
    // A job of two GPUs on four nodes does not ask for halves.
    const bool isShare = milliGpus < kWhole && gpus != std::floor(gpus) && !row.mapping().wholeGpus;
    row.note(isShare ? "a part of a GPU runs only on the pools of an imported list of nodes; --whole-gpus rounds it up"
                     : "a pod's GPUs are rounded up to whole ones");
    if (!isShare) milliGpus += kWhole - milliGpus % kWhole;
}

/// False for a job that never ran, and of which nothing says how long it would have.
bool readTimes(RowReader& row, TraceJob& job) {
    const std::size_t faults = row.faults().size();
    const auto submit = row.moment(Role::Submit), start = row.moment(Role::Start), end = row.moment(Role::End);
    std::optional<double> length = row.span(Role::Duration);
    if (row.faults().size() > faults) return false;

    const Format format = row.mapping().format;
    const bool hasStarted = row.has(Role::Start) ? start || length > 0 : format != Format::Slurm || length != 0;
    if (!hasStarted && format == Format::OpenbPods) {
        row.note("a pod that was never scheduled lasts from its creation to its deletion", Severity::Info);
    } else if (!hasStarted) {
        length = end || !row.has(Role::End) || !submit ? std::nullopt : row.span(Role::Limit);
        if (row.has(Role::End))
            row.note(length ? "a job that still waits is given its time limit" : "a job that never ran is left out",
                     Severity::Info);
        else
            row.note(
                "a job that has not started is left out; with a column for the end, those that still wait are kept");
        if (!length) return false;
    }
    if (row.has(Role::Submit) && !submit && !start) row.fail(Role::Submit, "gives no time of submission");
    job.submitAt = submit || start ? fromSeconds(submit ? *submit : *start) : kNever;
    if (!length && end) length = *end - start.value_or(submit.value_or(0));
    if (length && *length < 0) row.fail(Role::End, "is before the job starts");
    if (length > toSeconds(100 * kYear))
        row.fail(Role::End, "is more than the limit of 100 years after the job starts");
    if (!length) length = row.span(Role::Limit);
    if (length) job.duration = fromSeconds(*length);
    if (!length) row.note("a job with no duration and no end runs for ever");
    return true;
}

/// Times from 1970, or from 1900, become times from the first submission.
void startAtZero(std::vector<TraceJob>& jobs) {
    const Time first = std::ranges::min_element(jobs, {}, &TraceJob::submitAt)->submitAt;
    for (TraceJob& job : jobs)
        job.submitAt =
            job.submitAt == kNever ? Time{0} : job.submitAt - (first > 10 * kYear || first < Time{0} ? first : Time{0});
}

std::vector<TraceJob> readJobs(RowReader& row) {
    std::vector<TraceJob> jobs;
    UniqueNames names;
    std::unordered_map<std::string, std::string_view> spellings;
    const bool isSlurm = row.mapping().format == Format::Slurm;
    while (row.next()) {
        const std::string_view id = row.text(Role::Id), title = row.text(Role::Name);
        if (isSlurm && isStep(id)) {
            row.note("a job step is left out, since its job has a row of its own", Severity::Info);
            continue;
        }
        TraceJob job{nameOf(row.text(Role::Tenant), "default")};
        if (const std::string_view first = spellings.try_emplace(job.tenant, row.text(Role::Tenant)).first->second;
            first != row.text(Role::Tenant))
            row.note(fmt::format("the tenants {} and {} both become the namespace {}", inQuotes(first),
                                 inQuotes(row.text(Role::Tenant)), job.tenant));
        if (!readTimes(row, job)) continue;
        readSize(row, job);
        job.priority = parsePriority(row.text(Role::Priority));
        if (!job.priority && !row.text(Role::Priority).empty())
            row.fail(Role::Priority, "is not a whole number, nor high, normal or low");
        const std::int64_t tasks = isSlurm ? tasksOf(id) : 1;
        if (jobs.size() + static_cast<std::size_t>(tasks) > kMostRows) {
            row.fail(Role::Id, "makes more than the limit of 1,000,000 jobs");
            break;
        }
        const std::string name =
            nameOf(fmt::format("{} {}", slugOf(title).empty() ? "job" : title, id.substr(0, id.find("_["))), "job");
        for (std::int64_t task = 0; task < tasks; ++task) {
            job.name = names.take(job.tenant, name);
            jobs.push_back(job);
        }
    }
    if (!jobs.empty()) startAtZero(jobs);
    return jobs;
}

std::vector<TracePool> readPools(RowReader& row) {
    std::vector<TracePool> pools;
    std::unordered_map<std::string, std::size_t> poolOfSize;
    UniqueNames names;
    while (row.next()) {
        const double gpus = row.amount(Role::Gpus).value_or(0), cpus = row.amount(Role::Cpus).value_or(0);
        if (gpus > kMostGpusOfNode || gpus != std::floor(gpus)) row.fail(Role::Gpus, "is not a whole number up to 64");
        Size size{std::llround(cpus * kWhole), std::llround(row.amount(Role::Memory).value_or(0)),
                  std::llround(gpus * kWhole), readModels(row)};
        const std::string model = size.models.empty() ? "gpu" : size.models.front();
        const auto [known, isNew] =
            poolOfSize.emplace(fmt::format("{} {} {} {}", size.milliCpus, size.memoryBytes, gpus, model), pools.size());
        if (isNew) {
            const std::string kind = gpus > 0 ? fmt::format("{} x{}", model, gpus) : "cpu";
            pools.push_back(
                {names.take({}, nameOf(fmt::format("{} {}c {}g", kind, cpus, size.memoryBytes >> 30), "pool")), 0,
                 std::move(size)});
        }
        if (++pools[known->second].nodes == kMostNodesOfPool) poolOfSize.erase(known);
    }
    if (!row.has(Role::Memory))
        row.noteOfTable("no column gives memory, so a pod that asks for any fits none of the nodes");
    row.noteOfTable("equal nodes become one pool, and take their names from it", Severity::Info);
    return pools;
}

void noteUnusedColumns(RowReader& row, const Table& table) {
    std::vector<std::string> unused;
    for (int column = 0; column < std::ssize(table.header); ++column)
        if (std::ranges::count(row.mapping().columns, column, &Column::index) == 0 && !table.header[column].empty())
            unused.push_back(inQuotes(table.header[column]));
    if (!unused.empty())
        row.noteOfTable(fmt::format("these columns are not used: {}", fmt::join(unused, ", ")), Severity::Info);
}

} // namespace

Time Trace::end() const {
    Time last{0};
    for (const TraceJob& job : jobs) last = std::max(last, job.submitAt + job.duration.value_or(Duration{0}));
    return last;
}

Read<Trace> readTrace(const Table& table, const Mapping& mapping) {
    const auto refusal = [&table](std::string message) {
        return tl::unexpected(Notices{{Severity::Error, {table.file, table.headerLine}, {}, std::move(message)}});
    };
    RowReader row(table, mapping);
    const bool hasGpus =
        row.has(Role::Gpus) || row.has(Role::GpuShare) || row.has(Role::Tres) || row.has(Role::AskedTres);
    if (!hasGpus && !row.has(Role::Cpus) && !row.has(Role::Memory))
        return refusal(fmt::format("no column is known to hold GPUs, CPUs or memory: say which does (--map), of {}",
                                   printable(fmt::to_string(fmt::join(table.header, ", ")).substr(0, 400))));
    Trace trace;
    if (mapping.format == Format::Nodes)
        trace.pools = readPools(row);
    else
        trace.jobs = readJobs(row);
    if (!row.faults().empty()) return tl::unexpected(row.faults());
    if (trace.jobs.empty() && trace.pools.empty()) return refusal("none of its rows is a job that ran");
    if (trace.end() > 100 * kYear) return refusal("its times are more than the limit of 100 years apart");

    if (!hasGpus) row.noteOfTable("no column gives GPUs; --map names one");
    if (!trace.jobs.empty() && !row.has(Role::Submit) && !row.has(Role::Start))
        row.noteOfTable("no column gives the time of submission, so all come at once");
    noteUnusedColumns(row, table);
    trace.notes = row.notes();
    return trace;
}

} // namespace stowage::manifest::traces
