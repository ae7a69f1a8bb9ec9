#pragma once

#include "engine/manifest/traces/mapping.hpp"

namespace stowage::manifest::traces {

/// A whole GPU or core, in thousandths.
constexpr std::int64_t kWhole = 1000;

/// What one pod asks for, or what one node has.
struct ResourceSize {
    std::int64_t milliCpus = 0;
    std::int64_t memoryBytes = 0;
    std::int64_t milliGpus = 0;      ///< Under 1,000, or whole GPUs.
    std::vector<std::string> models; ///< Any of these will do; empty for any at all.

    bool operator==(const ResourceSize&) const = default;
};

struct TraceJob {
    std::string tenant;
    std::string name;
    Time submitAt{0};
    std::optional<Duration> duration; ///< Empty if it never ends.
    int pods = 1;
    ResourceSize size;
    std::optional<int> priority;
    int largerPods = 0; ///< That many of the pods take one GPU more.
};

struct TracePool {
    std::string name;
    int nodes = 0;
    ResourceSize size;
};

/// What a table holds: jobs, or the nodes of a cluster. Every name is one that Kubernetes accepts.
struct Trace {
    std::vector<TraceJob> jobs;
    std::vector<TracePool> pools;
    Notices notes; ///< What was assumed, rounded or left out.

    /// When the last job would end if none had to wait.
    Time end() const;
};

Read<Trace> readTrace(const Table& table, const Mapping& mapping);
/// Renames the jobs and pools that would replace some of the document's, with a note.
void keepApart(Trace& trace, const Document& document);

/// The capacity that the GPUs of an imported pool have 1,000 of, and that a job with a part of a GPU asks for.
constexpr std::string_view kShareCapacity = "thousandths";

/// Ordinary Jobs and NodePools, with the classes, groups and claim templates that they need, as YAML.
std::string toManifests(const Trace& trace);
/// Adds those to the input, and lets the run last until the trace ends.
Read<Document> withTrace(Document document, const Trace& trace, std::string_view name);
/// Whether it has a pool whose GPUs jobs can ask for thousandths of.
bool offersGpuShares(const Document& document);

} // namespace stowage::manifest::traces
