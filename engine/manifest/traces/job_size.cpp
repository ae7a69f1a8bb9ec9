#include "engine/manifest/traces/job_size.hpp"

#include "engine/core/text.hpp"
#include "engine/manifest/traces/slurm.hpp"
#include "engine/manifest/traces/spelling.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

namespace stowage::manifest::traces {
namespace {

constexpr int kMostPods = 100'000;
constexpr std::int64_t kMebibyte = 1 << 20;

/// Not for the error of a division.
std::int64_t roundedUp(double amount) {
    return std::llround(std::ceil(amount - 1e-6));
}

JobTotals readTotals(RowReader& row) {
    if (row.mapping().format == Format::Slurm || row.has(Role::Tres) || row.has(Role::AskedTres))
        return readSlurmTotals(row);
    JobTotals totals{row.amount(Role::Pods), row.amount(Role::Cpus), row.amount(Role::Memory), row.amount(Role::Gpus)};
    const std::optional<double> share = row.amount(Role::GpuShare);
    if (share > 1) row.fail(Role::GpuShare, "is more than a whole GPU: give the column a unit (--unit)");
    if (share > 0 && totals.gpus.value_or(1) == 1)
        totals.gpus = share;
    else if (share > 0 && share < 1)
        row.note("the part of each GPU is left out where the number of GPUs is not 1");
    if (row.has(Role::Gpus) && !totals.gpus) row.note("an empty number of GPUs is taken as none");
    if (row.has(Role::Cpus) && !totals.cpus) row.note("an empty number of CPUs is taken as none");
    if (row.has(Role::Memory) && !totals.memory) row.note("an empty amount of memory is taken as none");
    return totals;
}

/// The fewest that hold the GPUs; or one more, if they are then all alike and so a plain Job.
double podsFor(double gpus, int gpusPerNode) {
    const double fewest = std::ceil(gpus / gpusPerNode);
    return std::fmod(gpus, fewest) != 0 && std::fmod(gpus, fewest + 1) == 0 ? fewest + 1 : fewest;
}

/// Empty after a fault.
std::optional<int> countPods(RowReader& row, const JobTotals& totals) {
    const int gpusPerNode = row.mapping().gpusPerNode;
    const bool isGiven = totals.nodes > 0, isSplit = !isGiven && totals.gpus > gpusPerNode && !row.isPerPod(Role::Gpus);
    const double pods = isGiven ? *totals.nodes : isSplit ? podsFor(std::ceil(*totals.gpus), gpusPerNode) : 1;
    if (pods > kMostPods || pods != std::floor(pods)) {
        const Role culprit = !row.text(Role::Tres).empty()        ? Role::Tres
                             : !row.text(Role::AskedTres).empty() ? Role::AskedTres
                             : isSplit                            ? Role::Gpus
                                                                  : Role::Pods;
        row.fail(culprit, "does not give a whole number of pods, up to the limit of 100,000");
        return std::nullopt;
    }
    if (isSplit)
        row.note(
            fmt::format("a job of more than {} GPUs is split into pods; --gpus-per-node sets the size", gpusPerNode),
            Severity::Warning, fmt::format("{:g} GPUs in {:g} pods", *totals.gpus, pods));
    else if (!isGiven && row.has(Role::Pods))
        row.note("a job with no number of pods or nodes is given one pod");
    else if (pods > 1 && row.mapping().format != Format::Slurm)
        row.note(row.isPerPod(Role::Gpus) ? "the GPUs are taken as each pod's; --amounts says otherwise"
                                          : "the GPUs are taken as the whole job's; --amounts says otherwise",
                 Severity::Info);
    return static_cast<int>(pods);
}

void dealGpus(RowReader& row, double gpus, TraceJob& job) {
    const int among = row.isPerPod(Role::Gpus) ? 1 : job.pods;
    const std::int64_t whole = roundedUp(gpus), share = roundedUp(gpus * kWhole / among);
    // A job of two GPUs on four nodes does not ask for halves.
    const bool isFraction = static_cast<double>(whole) - gpus > 1e-6;
    if (isFraction && share < kWhole && !row.mapping().wholeGpus) {
        row.note("a part of a GPU runs only on the pools of an imported list of nodes; --whole-gpus rounds it up");
        job.size.milliGpus = share;
        return;
    }
    if (isFraction)
        row.note("a part of a GPU is rounded up to a whole one", Severity::Warning,
                 fmt::format("{:g} to {}", gpus, whole));
    job.size.milliGpus = whole / among * kWhole;
    job.largerPods = static_cast<int>(whole % among);
    if (job.largerPods > 0)
        row.note("where the GPUs do not divide evenly, some pods take one more, and the job is a JobSet",
                 Severity::Warning, fmt::format("{} over {} pods", whole, job.pods));
}

} // namespace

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

void readSize(RowReader& row, TraceJob& job) {
    const JobTotals totals = readTotals(row);
    const std::optional<int> pods = countPods(row, totals);
    if (!pods) return;
    job.pods = *pods;
    const auto each = [&](Role role, double amount) {
        const double exact = amount / (row.isPerPod(role) ? 1 : job.pods);
        if (static_cast<double>(roundedUp(exact)) - exact > 1e-6)
            row.note("a pod's CPUs are rounded up to thousandths, and its memory to MiB", Severity::Info);
        return roundedUp(exact);
    };
    job.size = {each(Role::Cpus, totals.cpus.value_or(0) * kWhole),
                each(Role::Memory, totals.memory.value_or(0) / kMebibyte) * kMebibyte};
    dealGpus(row, totals.gpus.value_or(0), job);
    if (totals.gpus > 0) job.size.models = readModels(row);
    if (!job.size.models.empty())
        row.note("a job that names GPU models runs only on nodes with that nvidia.com/gpu.product", Severity::Info);
}

} // namespace stowage::manifest::traces
