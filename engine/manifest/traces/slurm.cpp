#include "engine/manifest/traces/slurm.hpp"

#include "engine/core/text.hpp"

#include <algorithm>

namespace stowage::manifest::traces {
namespace {

constexpr std::string_view kTypedGpu = "gres/gpu:";
constexpr std::string_view kOtherResources = "generic resources other than GPUs are left out",
                           kAnyType = "the type of GPU is left out, so any will do";

/// Slurm shortens any large number, counts included: `1.50K`.
std::optional<double> parseShortened(std::string_view text, double bareUnit) {
    const Result<Amount> amount = parseAmount(text, Measure::Bytes, '.');
    if (!amount || amount->value > 1e18 / (amount->hasUnit ? 1 : bareUnit)) return std::nullopt;
    return amount->value * (amount->hasUnit ? 1 : bareUnit);
}

JobTotals readTres(RowReader& row, Role role) {
    JobTotals totals;
    double typedGpus = 0;
    for (const std::string_view entry : split(row.text(role), ',')) {
        const std::string_view name = entry.substr(0, entry.find('='));
        const bool isRead = isOneOf(name, "node cpu mem gres/gpu") || name.starts_with(kTypedGpu);
        if (name != entry && !isRead) {
            if (name.starts_with("gres/") && !isOneOf(name, "gres/gpumem gres/gpuutil")) row.note(kOtherResources);
            continue;
        }
        const auto amount =
            parseShortened(entry.substr(std::min(entry.size(), name.size() + 1)), name == "mem" ? 1 << 20 : 1);
        if (!amount || (name != "mem" && *amount > 1e8)) {
            row.fail(role, "is not a list such as cpu=8,mem=64G,gres/gpu=1");
            break;
        }
        if (name.starts_with(kTypedGpu))
            typedGpus += *amount;
        else
            (name == "node"  ? totals.nodes
             : name == "cpu" ? totals.cpus
             : name == "mem" ? totals.memory
                             : totals.gpus) = amount;
    }
    if (typedGpus > 0) row.note(kAnyType);
    if (typedGpus > 0 && !totals.gpus) totals.gpus = typedGpus;
    return totals;
}

std::optional<double> readCount(RowReader& row, Role role) {
    // A job that waits may ask for a range of nodes.
    const std::string_view text = row.text(role).substr(0, row.text(role).find('-', 1));
    if (text != row.text(role)) row.note("of a range of nodes or CPUs, the least is taken");
    if (!text.ends_with('K')) return row.amount(role, text);
    const std::optional<double> thousands = row.amount(role, text.substr(0, text.size() - 1));
    return thousands ? std::optional(*thousands * 1024) : std::nullopt;
}

/// Before 21.08 it ends in `n` if it is for each node, and in `c` if for each CPU.
std::optional<double> readMemory(RowReader& row, const JobTotals& totals) {
    std::string_view text = row.text(Role::Memory);
    const double times = text.ends_with('n')   ? totals.nodes.value_or(1)
                         : text.ends_with('c') ? totals.cpus.value_or(1)
                                               : 1;
    if (text.ends_with('n') || text.ends_with('c') || text.ends_with('?')) text.remove_suffix(1);
    const std::optional<double> bytes = row.amount(Role::Memory, text);
    if (bytes == 0) row.note("memory of 0, which to Slurm is all that a node has, is taken as none");
    return bytes ? std::optional(std::min(*bytes * times, 1e18)) : std::nullopt;
}

/// A number, or what AllocGRES held before 20.11: `gpu:4`, `gpu:a100:4`.
std::optional<double> readGpus(RowReader& row) {
    const std::string_view text = row.text(Role::Gpus);
    if (text.find(':') == std::string_view::npos) return row.amount(Role::Gpus, text == "gpu" ? "1" : text);
    double gpus = 0;
    for (const std::string_view entry : split(text, ',')) {
        const std::vector<std::string_view> parts = split(entry, ':');
        if (parts.empty() || parts[0] != "gpu") {
            row.note(kOtherResources);
            continue;
        }
        if (parts.size() > 2) row.note(kAnyType);
        gpus += parts.size() == 1 ? 1 : row.amount(Role::Gpus, parts.back()).value_or(0);
    }
    return gpus;
}

} // namespace

JobTotals readSlurmTotals(RowReader& row) {
    JobTotals totals = readTres(row, row.text(Role::Tres).empty() ? Role::AskedTres : Role::Tres);
    if (!totals.nodes) totals.nodes = readCount(row, Role::Pods);
    if (!totals.cpus) totals.cpus = readCount(row, Role::Cpus);
    if (!totals.memory) totals.memory = readMemory(row, totals);
    if (!totals.gpus) totals.gpus = readGpus(row);
    if (totals.gpus > 0 && totals.nodes > 1 && row.text(Role::Gpus).starts_with("gpu") && !row.isPerPod(Role::Gpus))
        row.note("generic resources are taken as the whole job's, not each node's");
    if (!totals.cpus && !totals.memory && !totals.gpus) row.note("a job whose row gives no resources asks for none");
    return totals;
}

bool isStep(std::string_view id) {
    return id.find('.') != std::string_view::npos;
}

std::int64_t tasksOf(std::string_view id) {
    const std::size_t open = id.find("_[");
    if (open == std::string_view::npos) return 1;
    std::int64_t tasks = 0;
    for (const std::string_view range : split(id.substr(open + 2, id.find_first_of("%]", open) - open - 2), ',')) {
        std::vector<std::int64_t> numbers;
        for (const std::string_view part : split(range, ':'))
            for (const std::string_view bound : split(part, '-'))
                numbers.push_back(std::clamp<std::int64_t>(parseInteger(bound).value_or(0), 0, 1'000'000'000));
        const std::int64_t step = numbers.size() > 2 ? std::max<std::int64_t>(1, numbers[2]) : 1;
        tasks += numbers.size() > 1 ? (numbers[1] - numbers[0]) / step + 1 : 1;
    }
    return std::max<std::int64_t>(1, tasks);
}

} // namespace stowage::manifest::traces
