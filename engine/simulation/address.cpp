#include "engine/simulation/address.hpp"

#include "engine/core/text.hpp"

#include <algorithm>

namespace stowage::simulation {
namespace {

std::optional<Address> findNode(const Frame& frame, Name name, Name part) {
    for (const ServerView& server : frame.servers)
        if (server.name() == name &&
            (part.empty() || std::ranges::count(server.layout->parts, part, &topology::Part::name) > 0))
            return Address{{.kind = Name("Node"), .name = name}, part};
    return std::nullopt;
}

} // namespace

std::optional<api::ObjectKey> findWorkload(const Frame& frame, std::string_view kind, Name ns, Name name) {
    for (const WorkloadView& workload : frame.workloads)
        if (workload.key.name == name && workload.key.ns == ns && sameLetters(workload.key.kind.view(), kind))
            return workload.key;
    return std::nullopt;
}

std::optional<Address> findAddress(const Frame& frame, std::string_view text) {
    const std::vector<std::string_view> words = split(text, '/');
    if (words.size() != 2 && words.size() != 3) return std::nullopt;
    const std::string kind = lowered(words[0]);
    const Name first(words[1]), second(words.size() == 3 ? words[2] : "");
    if (kind == "node") return findNode(frame, first, second);
    if (second.empty()) {
        if (!isOneOf(kind, "pool nodepool") || std::ranges::count(frame.pools, first, &PoolView::name) == 0)
            return std::nullopt;
        return Address{{.kind = Name("NodePool"), .name = first}};
    }
    if (kind == "pod")
        for (const PodView& pod : frame.pods)
            if (pod.ns == first && pod.name == second)
                return Address{{.kind = Name("Pod"), .ns = first, .name = second}};
    if (const auto workload = findWorkload(frame, kind, first, second)) return Address{*workload};
    return std::nullopt;
}

} // namespace stowage::simulation
