#include "engine/analysis/reports/listing.hpp"

#include <algorithm>

namespace stowage::analysis {
namespace {

template <typename Row, typename RowId, typename Keep, typename Key>
std::vector<const Row*> list(const Table<Row, RowId>& table, Keep keep, Key keyOf) {
    // Sorting the keys themselves spares a visit to two large rows for each comparison.
    std::vector<std::pair<std::invoke_result_t<Key, const Row&>, const Row*>> keyed;
    for (const Row& row : table)
        if (keep(row)) keyed.emplace_back(keyOf(row), &row);
    std::ranges::stable_sort(keyed, {}, [](const auto& entry) { return entry.first; });
    std::vector<const Row*> rows;
    rows.reserve(keyed.size());
    for (const auto& [key, row] : keyed) rows.push_back(row);
    return rows;
}

constexpr auto kAll = [](const auto&) { return true; };
constexpr auto kByName = [](const auto& row) { return std::pair(row.ns, row.name.view()); };

} // namespace

std::vector<const cluster::Pod*> listPods(const cluster::Cluster& cluster) {
    return list(cluster.pods(), kAll, kByName);
}

std::vector<const cluster::Node*> listNodes(const cluster::Cluster& cluster) {
    return list(cluster.nodes(), kAll, [](const cluster::Node& node) { return node.name.view(); });
}

std::vector<const cluster::Claim*> listClaims(const cluster::Cluster& cluster) {
    return list(
        cluster.claims(), [](const cluster::Claim& claim) { return claim.exists; }, kByName);
}

std::vector<const cluster::Group*> listGroups(const cluster::Cluster& cluster) {
    return list(
        cluster.groups(), [](const cluster::Group& group) { return group.object != nullptr; }, kByName);
}

std::vector<const cluster::Workload*> listWorkloads(const cluster::Cluster& cluster) {
    return list(
        cluster.workloads(),
        [](const cluster::Workload& w) { return !w.owner && (!w.isBarePod() || w.hasBeenRefused); },
        [](const cluster::Workload& w) {
            return std::tuple(w.object->key.ns, w.object->key.name, w.object->key.kind);
        });
}

} // namespace stowage::analysis
