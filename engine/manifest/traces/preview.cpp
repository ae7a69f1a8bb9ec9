#include "engine/manifest/traces/preview.hpp"

#include "engine/core/text.hpp"

#include <algorithm>
#include <set>

#include <fmt/ranges.h>

namespace stowage::manifest::traces {
namespace {

double inOnes(std::int64_t thousandths) {
    return static_cast<double>(thousandths) / 1000;
}

std::vector<std::string> withSize(std::vector<std::string> row, const ResourceSize& size, int largerPods = 0) {
    const std::string larger =
        largerPods > 0 ? fmt::format(" ({} with {:g})", largerPods, inOnes(size.milliGpus) + 1) : "";
    row.push_back(fmt::format("{:g}{}{}{}", inOnes(size.milliGpus), larger, size.models.empty() ? "" : " ",
                              fmt::join(size.models, "|")));
    row.push_back(fmt::format("{:g}", inOnes(size.milliCpus)));
    row.push_back(fmt::format("{:.4g}Gi", static_cast<double>(size.memoryBytes) / (1 << 30)));
    return row;
}

Preview previewOfPools(const Trace& trace, std::size_t mostRows) {
    Preview preview{.header = {"Pool", "Nodes", "GPUs each", "CPUs", "Memory"}};
    std::int64_t nodes = 0, gpus = 0;
    for (const TracePool& pool : trace.pools) {
        nodes += pool.nodes;
        gpus += pool.nodes * pool.size.milliGpus / 1000;
        if (preview.rows.size() < mostRows)
            preview.rows.push_back(withSize({pool.name, std::to_string(pool.nodes)}, pool.size));
    }
    preview.summary = fmt::format("{} with {}, in {}", countOf(nodes, "node"), countOf(gpus, "GPU"),
                                  countOf(std::ssize(trace.pools), "pool"));
    return preview;
}

} // namespace

Preview previewOf(const Trace& trace, std::size_t mostRows) {
    if (trace.jobs.empty()) return previewOfPools(trace, mostRows);
    Preview preview{.header = {"Job", "Tenant", "Submitted", "Duration", "Pods", "GPUs each", "CPUs", "Memory"}};
    std::set<std::string_view> tenants;
    double gpus = 0;
    for (const TraceJob& job : trace.jobs) {
        tenants.insert(job.tenant);
        gpus += job.pods * inOnes(job.size.milliGpus) + job.largerPods;
        if (preview.rows.size() < mostRows)
            preview.rows.push_back(
                withSize({job.name, job.tenant, formatDuration(job.submitAt),
                          job.duration ? formatDuration(*job.duration) : "for ever", std::to_string(job.pods)},
                         job.size, job.largerPods));
    }
    preview.summary =
        fmt::format("{} of {} over {}, with {:.7g} GPU{} in all", countOf(std::ssize(trace.jobs), "job"),
                    countOf(std::ssize(tenants), "tenant"),
                    formatDuration(std::chrono::ceil<std::chrono::minutes>(trace.end())), gpus, gpus == 1 ? "" : "s");
    return preview;
}

std::string previewText(const Table& table, const Mapping& mapping, const Trace& trace) {
    Preview preview = previewOf(trace, 10);
    std::string text = fmt::format("Read as {}: {}.\n\n", toString(mapping.format), preview.summary);
    for (std::size_t role = 0; role < kRoles.size(); ++role)
        if (const int column = mapping.columns[role].index; column >= 0)
            text += fmt::format("{:<12}{}\n", kRoles[role].key, table.columnName(column));
    text += '\n';

    preview.rows.insert(preview.rows.begin(), preview.header);
    std::vector<std::size_t> widths(preview.header.size());
    for (const std::vector<std::string>& row : preview.rows)
        for (std::size_t i = 0; i + 1 < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size() + 3);
    for (const std::vector<std::string>& row : preview.rows) {
        for (std::size_t i = 0; i < row.size(); ++i) text += fmt::format("{:<{}}", row[i], widths[i]);
        text += '\n';
    }
    return text;
}

} // namespace stowage::manifest::traces
