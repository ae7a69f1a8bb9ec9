#include "views/header/search.hpp"

#include "views/session/frame_queries.hpp"
#include "views/theme/text.hpp"

namespace stowage::views {

std::vector<SearchHit> search(const Frame& frame, std::string_view text, std::size_t most) {
    std::vector<SearchHit> hits;
    if (text.empty()) return hits;
    const auto offer = [&](Name name, std::string_view what, std::string_view where, const Located& located) {
        const bool exact = name == text;
        if (exact || hits.size() < most)
            hits.insert(exact ? hits.begin() : hits.end(),
                        {dotted({name.view(), what, where}), selectionOf(frame, located)});
    };

    for (int i = 0; i < std::ssize(frame.workloads); ++i)
        if (const api::ObjectKey& key = frame.workloads[i].key; mentions(key.name.view(), text) || key.ns == text)
            offer(key.name, key.kind.view(), key.ns.view(), {.workload = i});
    for (int i = 0; i < std::ssize(frame.pools); ++i)
        if (const simulation::PoolView& pool = frame.pools[i]; mentions(pool.name().view(), text))
            offer(pool.name(), "pool", pool.spec().machine.view(), {.pool = i});
    for (int i = 1; i < std::ssize(frame.site->domains); ++i)
        if (const topology::Domain& domain = frame.site->domains[i]; mentions(domain.name.view(), text))
            offer(domain.name, tierName(domain.tier), frame.site->domains[domain.parent].name.view(), {.domain = i});
    for (int i = 0; i < std::ssize(frame.servers); ++i)
        if (mentions(frame.servers[i].name().view(), text)) offer(frame.servers[i].name(), "server", "", {.server = i});
    for (int i = 0; i < std::ssize(frame.pods); ++i)
        if (const auto& pod = frame.pods[i];
            mentions(pod.name.view(), text) && frame.workloads[pod.workload].key.kind != "Pod")
            offer(pod.name, "Pod", pod.ns.view(), {.pod = i});
    for (int i = 0; i < std::ssize(frame.servers) && hits.size() < most; ++i) {
        if (mentions(frame.servers[i].name().view(), text)) continue;
        for (const auto& [key, value] : frame.servers[i].node->labels) {
            const std::string label = key.str() + '=' + value.str();
            if (!mentions(label, text)) continue;
            offer(frame.servers[i].name(), label, "", {.server = i});
            break;
        }
    }
    hits.resize(std::min(hits.size(), most));
    return hits;
}

} // namespace stowage::views
