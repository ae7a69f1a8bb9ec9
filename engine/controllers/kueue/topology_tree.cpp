#include "engine/controllers/kueue/topology_tree.hpp"

#include "engine/api/names.hpp"

namespace stowage::controllers::kueue {
namespace {

constexpr std::size_t kMostViews = 512;
constexpr std::int64_t kMostPodsInLeaf = 1'000'000'000;

} // namespace

TopologyTree::TopologyTree(const cluster::Cluster& cluster, const api::kueue::ResourceFlavor& flavor,
                           const api::kueue::Topology& topology, const HasDomain& hasDomain)
    : m_name(topology.key.name), m_levels(topology.levels), m_tolerations(flavor.tolerations), m_domains(1),
      m_byDepth(m_levels.size() + 1) {
    m_byDepth[0] = {kWhole};
    std::vector<std::pair<std::vector<Name>, cluster::NodeId>> paths;
    for (const cluster::NodeId id : cluster.nodeOrder()) {
        const cluster::Node& node = cluster[id];
        if (!node.ready || node.cordoned || !node.labels().includes(flavor.nodeLabels)) continue;
        std::vector<Name> path;
        for (const Name level : m_levels)
            if (const Name* value = node.labels().find(level)) path.push_back(*value);
        if (path.size() == m_levels.size()) paths.emplace_back(std::move(path), id);
    }
    std::ranges::sort(paths);
    for (std::size_t i = 0; i < paths.size(); ++i) {
        const std::vector<Name>& path = paths[i].first;
        const auto shared = i == 0 ? 0 : std::ranges::mismatch(path, paths[i - 1].first).in1 - path.begin();
        addNode(cluster[paths[i].second], path, static_cast<std::size_t>(shared));
    }
    for (const Domain leaf : m_byDepth.back()) measure(cluster, leaf, hasDomain);
    for (Layer* layer : {&m_layer, &m_otherLayer}) layer->assigned.resize(m_domains.size());
}

void TopologyTree::addNode(const cluster::Node& node, const std::vector<Name>& path, std::size_t shared) {
    for (std::size_t at = shared + 1; at <= depth(); ++at) {
        const Domain parent = m_byDepth[at - 1].back();
        m_domains[parent].children.push_back(m_domains.size());
        m_byDepth[at].push_back(m_domains.size());
        m_domains.push_back({parent, at});
    }
    const Domain id = m_byDepth.back().back();
    Part& leaf = m_domains[id];
    leaf.key = keyOf(path);
    for (std::size_t at = endsAtHosts() ? depth() - 1 : 0; at < depth(); ++at)
        leaf.selector.set(m_levels[at], path[at]);
    leaf.nodes.push_back(node.id);
    m_leaves[leaf.key] = m_leafOfNode[node.id] = id;
}

Name TopologyTree::keyOf(const std::vector<Name>& path) const {
    return endsAtHosts() ? path.back() : Name(fmt::format("{}/{}", m_name, fmt::join(path, "/")));
}

std::optional<TopologyTree::Domain> TopologyTree::leafOf(cluster::NodeId node) const {
    const auto found = m_leafOfNode.find(node);
    return found == m_leafOfNode.end() ? std::nullopt : std::optional(found->second);
}

bool TopologyTree::endsAtHosts() const {
    return m_levels.back() == api::names::kHostname;
}

std::optional<std::size_t> TopologyTree::depthOf(Name level) const {
    const auto found = std::ranges::find(m_levels, level);
    if (found == m_levels.end()) return std::nullopt;
    return static_cast<std::size_t>(found - m_levels.begin()) + 1;
}

TopologyTree::Domain TopologyTree::ancestorOf(Domain domain, std::size_t at) const {
    while (m_domains[domain].depth > at) domain = m_domains[domain].parent;
    return domain;
}

std::optional<TopologyTree::Domain> TopologyTree::findLeaf(Name key) const {
    const auto found = m_leaves.find(key);
    return found == m_leaves.end() ? std::nullopt : std::optional(found->second);
}

void TopologyTree::measure(const cluster::Cluster& cluster, Domain leaf, const HasDomain& hasDomain) {
    cluster::Amounts room;
    for (const cluster::NodeId node : m_domains[leaf].nodes) {
        room.add(cluster[node].allocatable, 1);
        for (const cluster::PodId pod : cluster[node].pods) {
            if (hasDomain(pod)) continue;
            room.add(cluster[pod].shape->requests, -1);
            room.add(api::names::kPods, -1);
        }
    }
    m_domains[leaf].room = std::move(room);
}

bool TopologyTree::recount(const cluster::Cluster& cluster, cluster::NodeId node, const HasDomain& hasDomain) {
    const auto leaf = m_leafOfNode.find(node);
    if (leaf == m_leafOfNode.end()) return false;
    measure(cluster, leaf->second, hasDomain);
    for (Layer* layer : {&m_layer, &m_otherLayer}) layer->noteChange(leaf->second);
    return true;
}

void TopologyTree::occupy(const std::vector<DomainAssignment>& domains, const cluster::PodShape& shape, int sign) {
    for (const DomainAssignment& some : domains) {
        const auto leaf = findLeaf(some.leaf);
        if (!leaf) continue;
        m_layer.assigned[*leaf].add(shape.requests, sign * some.count);
        m_layer.assigned[*leaf].add(api::names::kPods, std::int64_t{sign} * some.count);
        m_layer.noteChange(*leaf);
    }
}

void TopologyTree::Layer::noteChange(Domain leaf) {
    // A view that is further behind than this is quicker to count afresh.
    if (changes.size() > 4 * assigned.size()) changesDropped += std::exchange(changes, {}).size();
    changes.push_back(leaf);
}

Name TopologyTree::barOf(const cluster::Node& node, const cluster::PodShape& shape) const {
    static const Name kSelector("nodeSelector"), kAffinity("affinity");
    for (const cluster::TimedTaint& timed : node.taints)
        if (timed.taint.barsPlacement() && !api::tolerates(shape.tolerations, timed.taint) &&
            !api::tolerates(m_tolerations, timed.taint))
            return Name(fmt::format("taint \"{}\"", toString(timed.taint)));
    if (!node.labels().includes(shape.nodeSelector)) return kSelector;
    return shape.allowsNode(node.name, node.labels()) ? Name() : kAffinity;
}

void TopologyTree::refresh(View& view, Domain leaf, const cluster::PodShape& shape) const {
    const Part& part = m_domains[leaf];
    Name cause = view.barred[leaf];
    std::int64_t pods = cause.empty() ? kMostPodsInLeaf : 0;
    const auto limitBy = [&](Name resource, std::int64_t each) {
        if (pods == 0) return;
        pods = std::clamp<std::int64_t>((part.room[resource] - m_layer.assigned[leaf][resource]) / each, 0, pods);
        if (pods == 0) cause = resource;
    };
    for (const auto& [resource, each] : shape.requests) limitBy(resource, each);
    limitBy(api::names::kPods, 1);

    if (const Name former = std::exchange(view.excluded[leaf], cause); former != cause) {
        if (!former.empty() && --view.fit.exclusions[former] == 0) view.fit.exclusions.erase(former);
        if (!cause.empty()) ++view.fit.exclusions[cause];
    }
    const std::int64_t change = pods - view.fit.pods[leaf];
    for (Domain at = leaf; at != kWhole; at = m_domains[at].parent) view.fit.pods[at] += change;
    view.fit.pods[kWhole] += change;
}

const TopologyTree::Fit& TopologyTree::fit(const cluster::Cluster& cluster, const cluster::PodShape& shape) {
    if (m_layer.views.size() >= kMostViews && !m_layer.views.contains(&shape)) m_layer.views.clear();
    const auto [found, isNew] = m_layer.views.try_emplace(&shape);
    View& view = found->second;
    if (isNew) {
        view.fit.pods.resize(m_domains.size());
        view.barred.resize(m_domains.size());
        view.excluded.resize(m_domains.size());
        if (endsAtHosts())
            for (const Domain leaf : m_byDepth.back())
                view.barred[leaf] = barOf(cluster[m_domains[leaf].nodes[0]], shape);
    }
    const std::size_t changes = m_layer.changesDropped + m_layer.changes.size();
    if (isNew || view.changesSeen < m_layer.changesDropped || changes - view.changesSeen > m_byDepth.back().size())
        for (const Domain leaf : m_byDepth.back()) refresh(view, leaf, shape);
    else
        for (std::size_t i = view.changesSeen - m_layer.changesDropped; i < m_layer.changes.size(); ++i)
            refresh(view, m_layer.changes[i], shape);
    view.changesSeen = changes;
    return view.fit;
}

} // namespace stowage::controllers::kueue
