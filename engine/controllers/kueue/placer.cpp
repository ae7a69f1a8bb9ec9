#include "engine/controllers/kueue/placer.hpp"

namespace stowage::controllers::kueue {

Placer::Placer(TopologyTree& tree, const cluster::Cluster& cluster, const PodSet& set, int count)
    : m_tree(tree), m_topologyRequest(set.topology), m_count(count), m_fit(tree.fit(cluster, *set.shape)),
      m_packs(m_topologyRequest.kind == TopologyRequest::Kind::None ||
              m_topologyRequest.kind == TopologyRequest::Kind::Unconstrained),
      m_depth(!m_packs                           ? tree.depthOf(m_topologyRequest.level).value_or(0)
              : m_topologyRequest.slices.empty() ? tree.depth()
                                                 : 1),
      m_sliceDepth(m_topologyRequest.slices.empty()
                       ? tree.depth()
                       : tree.depthOf(m_topologyRequest.slices[0].level).value_or(tree.depth())),
      m_fault(findLevelFault()) {
    if (!m_fault.empty() || m_topologyRequest.slices.empty() || m_topologyRequest.slices[0].size == 1) return;
    for (const auto& [level, size] : m_topologyRequest.slices) m_sizes.resize(*tree.depthOf(level) + 1, size);
    m_sizes.resize(tree.depth() + 1, 1);
    m_pods = m_room = m_fit.pods;
    countSlices(TopologyTree::kWhole);
}

std::string Placer::findLevelFault() const {
    const auto& slices = m_topologyRequest.slices;
    for (std::size_t i = 0; i < slices.size(); ++i) {
        const auto depth = m_tree.depthOf(slices[i].level);
        if (!depth) return fmt::format("no requested topology level for slices: {}", slices[i].level);
        if (i == 0 && *depth < m_depth)
            return fmt::format("podset slice topology {} is above the podset topology {}", slices[0].level,
                               m_topologyRequest.level);
        if (i > 0 && depth <= m_tree.depthOf(slices[i - 1].level))
            return fmt::format("additional slice layer topology {} must be at a lower level than {}", slices[i].level,
                               slices[i - 1].level);
    }
    return {};
}

void Placer::countSlices(Domain domain) {
    const std::size_t depth = m_tree.depthOf(domain);
    std::int64_t whole = m_pods[domain];
    if (depth < m_tree.depth()) {
        whole = m_pods[domain] = 0;
        for (const Domain child : m_tree.childrenOf(domain)) {
            countSlices(child);
            whole += m_room[child];
            m_pods[domain] += depth < m_sliceDepth ? m_pods[child] : m_room[child];
        }
    }
    m_room[domain] = whole - whole % m_sizes[depth];
}

Placer::Domains Placer::homes(bool all) const {
    Domains found;
    if (!m_fault.empty()) return found;
    for (std::size_t depth = m_depth;; depth = m_packs ? 0 : depth - 1) {
        const auto first = std::ssize(found);
        for (const Domain domain : m_tree.domainsAt(depth)) {
            if (room(domain) < m_count) continue;
            if (all || found.empty())
                found.push_back(domain);
            else if (isTighter(domain, found[0]))
                found[0] = domain;
        }
        std::sort(found.begin() + first, found.end(), [this](Domain a, Domain b) { return isTighter(a, b); });
        if (depth == 0 || m_topologyRequest.kind == TopologyRequest::Kind::Required || (!all && !found.empty()))
            return found;
    }
}

std::optional<std::vector<DomainAssignment>> Placer::within(Domain home) const {
    if (!m_fault.empty() || room(home) < m_count) return std::nullopt;
    Shares shares{{home, m_count}};
    for (std::size_t depth = m_tree.depthOf(home); depth < m_tree.depth(); ++depth) shares = descend(shares, depth);
    std::ranges::sort(shares);
    std::vector<DomainAssignment> domains;
    for (const auto& [leaf, count] : shares) domains.push_back({m_tree.keyOf(leaf), static_cast<int>(count)});
    return domains;
}

Placer::Shares Placer::descend(const Shares& parents, std::size_t depth) const {
    Shares shares;
    // Below the level of the slices, each domain keeps the pods that it was given.
    if (depth >= m_sliceDepth) {
        for (const auto& [parent, count] : parents) divide(m_tree.childrenOf(parent), count, shares);
        return shares;
    }
    Domains children;
    for (const auto& parent : parents) std::ranges::copy(m_tree.childrenOf(parent.first), std::back_inserter(children));
    // Packing without slices compares the leaves alone.
    if (m_packs && depth + 1 < m_depth)
        for (const Domain child : children) shares.emplace_back(child, 0);
    else
        divide(std::move(children), m_count, shares);
    return shares;
}

void Placer::divide(Domains domains, std::int64_t count, Shares& shares) const {
    std::erase_if(domains, [this](Domain domain) { return room(domain) == 0; });
    const auto takesLater = [this](Domain a, Domain b) {
        return m_packs || room(a) == room(b) ? isTighter(b, a) : room(a) < room(b);
    };
    std::make_heap(domains.begin(), domains.end(), takesLater);
    while (count > 0) {
        Domain taker = domains.front();
        if (!m_packs && room(taker) >= count)
            for (const Domain other : domains)
                if (room(other) >= count && isTighter(other, taker)) taker = other;
        shares.emplace_back(taker, std::min(count, room(taker)));
        count -= shares.back().second;
        std::pop_heap(domains.begin(), domains.end(), takesLater);
        domains.pop_back();
    }
}

std::string Placer::explain() const {
    if (!m_fault.empty()) return m_fault;
    const std::size_t leaves = m_tree.domainsAt(m_tree.depth()).size();
    if (leaves == 0) return fmt::format("no topology domains at level: {}", m_tree.levelAt(m_depth));
    std::string text = m_topologyRequest.slices.size() > 1 ? explainLayers() : explainShortage();
    std::vector<std::string> causes;
    for (const auto& [cause, count] : m_fit.exclusions) {
        const bool isResource = cause != "nodeSelector" && cause != "affinity" && !cause.view().ends_with('"');
        causes.push_back(isResource ? fmt::format("resource \"{}\": {}", cause, count)
                                    : fmt::format("{}: {}", cause, count));
    }
    std::ranges::sort(causes);
    if (!causes.empty()) text += fmt::format(". Total nodes: {}; excluded: {}", leaves, fmt::join(causes, ", "));
    return text;
}

std::string Placer::explainShortage() const {
    std::int64_t most = 0;
    for (const Domain domain :
         m_tree.domainsAt(m_topologyRequest.kind == TopologyRequest::Kind::Required ? m_depth : 0))
        most = std::max(most, room(domain));
    const int size = m_topologyRequest.slices.empty() ? 1 : m_topologyRequest.slices[0].size;
    const char* unit = size > 1 ? "slice" : "pod";
    if (most == 0)
        return fmt::format("topology \"{}\" doesn't allow to fit any of {} {}(s)", m_tree.name(), m_count / size, unit);
    return fmt::format("topology \"{}\" allows to fit only {} out of {} {}(s)", m_tree.name(), most / size,
                       m_count / size, unit);
}

std::string Placer::explainLayers() const {
    const std::size_t depth = m_topologyRequest.kind == TopologyRequest::Kind::Required ? m_depth : 1;
    const Domain best = std::ranges::max(m_tree.domainsAt(depth), {}, [this](Domain domain) { return room(domain); });
    std::string text = fmt::format("topology \"{}\" doesn't allow to fit", m_tree.name());
    for (const auto& [level, size] : m_topologyRequest.slices) {
        std::int64_t slices = 0;
        for (const Domain domain : m_tree.domainsAt(*m_tree.depthOf(level)))
            if (m_tree.ancestorOf(domain, depth) == best) slices += pods(domain) / size;
        text += fmt::format("; {}/{} slice(s) fit on level {}", slices, m_count / size, level);
    }
    return text;
}

} // namespace stowage::controllers::kueue
