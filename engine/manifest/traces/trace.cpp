#include "engine/manifest/traces/trace.hpp"

#include "engine/api/node_pool.hpp"
#include "engine/core/text.hpp"
#include "engine/manifest/traces/job_size.hpp"
#include "engine/manifest/traces/job_times.hpp"
#include "engine/manifest/traces/slurm.hpp"
#include "engine/manifest/traces/spelling.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include <fmt/ranges.h>

namespace stowage::manifest::traces {
namespace {

constexpr int kMostGpusOfNode = 64;

/// Gives the second `train` the name `train-2`.
class UniqueNames {
public:
    std::string take(const std::string& scope, const std::string& name) {
        const int uses = ++m_uses[scope + "/" + name];
        return uses == 1 ? name : take(scope, fmt::format("{}-{}", name, uses));
    }
    void reserve(const std::string& scope, const std::string& name) { m_uses[scope + "/" + name] = 1; }

private:
    std::unordered_map<std::string, int> m_uses;
};

/// Gives each tenant a namespace of its own, even where two are spelt alike in the letters that Kubernetes allows.
class Namespaces {
public:
    const std::string& of(RowReader& row) {
        const std::string_view written = row.text(Role::Tenant);
        const auto [known, isNew] = m_tenants.try_emplace(identityOf(written));
        Tenant& tenant = known->second;
        if (isNew) {
            const std::string plain = nameOf(written, "default");
            tenant = {written, m_names.take({}, plain)};
            if (tenant.ns != plain)
                row.note(fmt::format("the tenant {} becomes the namespace {}, since another has {}", inQuotes(written),
                                     tenant.ns, plain));
        }
        if (written.empty() && row.has(Role::Tenant))
            row.note("a job with no tenant goes into the namespace default");
        else if (written != tenant.written)
            row.note(
                fmt::format("the tenants {} and {} are taken as one", inQuotes(tenant.written), inQuotes(written)));
        return tenant.ns;
    }

private:
    /// Case, accents and stray marks at its ends are slips of spelling. The marks between its words are meant.
    static std::string identityOf(std::string_view written) {
        constexpr std::string_view kMarks = " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";
        std::string identity = nameOf(written, "default");
        const std::size_t last = written.find_last_not_of(kMarks);
        for (std::size_t i = written.find_first_not_of(kMarks); i < last; ++i)
            if (kMarks.find(written[i]) != kMarks.npos) identity += fmt::format("/{}", written[i]);
        return identity;
    }

    struct Tenant {
        std::string_view written;
        std::string ns;
    };

    std::unordered_map<std::string, Tenant> m_tenants;
    UniqueNames m_names;
};

std::vector<TraceJob> readJobs(RowReader& row) {
    std::vector<TraceJob> jobs;
    UniqueNames names;
    Namespaces namespaces;
    std::unordered_set<std::string_view> ids;
    const bool isSlurm = row.mapping().format == Format::Slurm;
    while (row.next()) {
        const std::string_view id = row.text(Role::Id), title = row.text(Role::Name);
        if (isSlurm && isStep(id)) {
            if (ids.contains(id.substr(0, id.find('.'))))
                row.note("a job step is left out, since its job has a row of its own", Severity::Info);
            else
                row.note("a job step is left out, though no row above it is its job's");
            continue;
        }
        if (!id.empty() && !ids.insert(id).second) row.note("a row with the id of an earlier one is a job of its own");
        TraceJob job{namespaces.of(row)};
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
        if (tasks > 1 && id.find('%') != id.npos)
            row.note("an array's limit on the tasks that run at once is left out");
        const std::string name =
            nameOf(fmt::format("{} {}", slugOf(title).empty() ? "job" : title, id.substr(0, id.find("_["))), "job");
        for (std::int64_t task = 0; task < tasks; ++task) {
            job.name = names.take(job.tenant, name);
            jobs.push_back(job);
        }
    }
    if (!jobs.empty()) startAtZero(row, jobs);
    if (isSlurm && !row.has(Role::End) && !row.has(Role::State))
        row.noteOfTable("no column gives the end or the state, so a job that still runs is taken to have ended");
    return jobs;
}

std::vector<TracePool> readPools(RowReader& row) {
    std::vector<TracePool> pools;
    std::unordered_map<std::string, std::size_t> poolOfSize;
    UniqueNames names;
    while (row.next()) {
        const double gpus = row.amount(Role::Gpus).value_or(0), cpus = row.amount(Role::Cpus).value_or(0);
        if (gpus > kMostGpusOfNode || gpus != std::floor(gpus)) row.fail(Role::Gpus, "is not a whole number up to 64");
        ResourceSize size{std::llround(cpus * kWhole), std::llround(row.amount(Role::Memory).value_or(0)),
                          std::llround(gpus * kWhole), readModels(row)};
        if (size.models.size() > 1) row.note("of a node's several GPU models, the first is taken");
        if (row.has(Role::Gpus) && row.text(Role::Gpus).empty()) row.note("an empty number of GPUs is taken as none");
        if ((row.has(Role::Cpus) && cpus == 0) || (row.has(Role::Memory) && size.memoryBytes == 0))
            row.note("a node with no CPUs or no memory takes no pod that asks for any");
        const std::string model = size.models.empty() ? "gpu" : size.models.front();
        const auto [known, isNew] =
            poolOfSize.emplace(fmt::format("{} {} {} {}", size.milliCpus, size.memoryBytes, gpus, model), pools.size());
        if (isNew) {
            const std::string kind = gpus > 0 ? fmt::format("{} x{}", model, gpus) : "cpu";
            pools.push_back(
                {names.take({}, nameOf(fmt::format("{} {}c {}g", kind, cpus, size.memoryBytes >> 30), "pool")), 0,
                 std::move(size)});
        }
        if (++pools[known->second].nodes == api::kMostNodesInPool) poolOfSize.erase(known);
    }
    if (!row.has(Role::Memory))
        row.noteOfTable("no column gives memory, so a pod that asks for any fits none of the nodes");
    if (!row.has(Role::Cpus))
        row.noteOfTable("no column gives CPUs, so a pod that asks for any fits none of the nodes");
    row.noteOfTable("equal nodes become one pool, take their names from it, and have room for 110 pods",
                    Severity::Info);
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

void keepApart(Trace& trace, const Document& document) {
    UniqueNames names;
    for (const ManifestPtr& each : document.manifests())
        if (isOneOf(each->key.kind.view(), "Job JobSet PodGroup NodePool"))
            names.reserve(each->key.ns.str(), each->key.name.str());
    int renamed = 0;
    const auto rename = [&](const std::string& scope, std::string& name) {
        const std::string free = names.take(scope, name);
        renamed += std::exchange(name, free) == free ? 0 : 1;
    };
    for (TraceJob& job : trace.jobs) rename(job.tenant, job.name);
    for (TracePool& pool : trace.pools) rename({}, pool.name);
    if (renamed > 0)
        trace.notes.insert(trace.notes.begin(),
                           {.message = fmt::format("To keep what the document already has, a number is added to {}.",
                                                   countOf(renamed, "name"))});
}

} // namespace stowage::manifest::traces
