#include "engine/placement/census.hpp"

#include <algorithm>

namespace stowage::placement {
namespace {

constexpr std::size_t kMostRememberedQueries = 256;

bool inNamespaces(const cluster::Cluster& cluster, const std::vector<Name>& listed,
                  const std::optional<api::LabelSelector>& selector, Name ns) {
    if (std::ranges::find(listed, ns) != listed.end()) return true;
    return selector && (selector->requirements.empty() || selector->matches(cluster.namespaceLabels(ns)));
}

bool namesNoNamespace(const api::PodAffinityTerm& term) {
    return term.namespaces.empty() && !term.namespaceSelector;
}

std::array<std::size_t, 2> bitsOfLabel(Name key, Name value) {
    const std::uint64_t hash = cluster::hashOfLabel(key, value);
    return {hash >> 54, (hash >> 44) % 1024};
}

std::vector<std::size_t> bitsNeededBy(const PodQuery& query) {
    std::vector<std::size_t> bits;
    for (const PodQuery::Clause& clause : query.allOf) {
        if (!clause.selector) continue;
        for (const api::Requirement& each : clause.selector->requirements)
            if (each.op == api::Operator::In && each.values.size() == 1)
                std::ranges::copy(bitsOfLabel(each.key, each.values[0]), std::back_inserter(bits));
    }
    return bits;
}

} // namespace

void PodQuery::add(const api::PodAffinityTerm& term, Name ownNamespace) {
    allOf.push_back(
        {namesNoNamespace(term) ? std::vector{ownNamespace} : term.namespaces, term.namespaceSelector, term.selector});
}

bool PodQuery::matches(const cluster::Cluster& cluster, const cluster::Pod& pod) const {
    return !(skipsTerminating && pod.terminating) && std::ranges::all_of(allOf, [&](const Clause& clause) {
        return clause.selector && clause.selector->matches(pod.labels) &&
               inNamespaces(cluster, clause.namespaces, clause.namespaceSelector, pod.ns);
    });
}

bool selects(const cluster::Cluster& cluster, const api::PodAffinityTerm& term, Name ownNamespace,
             const cluster::Pod& pod) {
    if (!term.selector || !term.selector->matches(pod.labels)) return false;
    return namesNoNamespace(term) ? pod.ns == ownNamespace
                                  : inNamespaces(cluster, term.namespaces, term.namespaceSelector, pod.ns);
}

void Census::Counts::set(std::size_t slot, Match match) {
    int& at = bySlot[slot].match;
    if (at >= 0) {
        const int hole = at;
        matches[hole] = matches.back();
        slotOfMatch[hole] = slotOfMatch.back();
        bySlot[slotOfMatch[hole]].match = hole;
        matches.pop_back();
        slotOfMatch.pop_back();
    }
    at = match.pods > 0 ? static_cast<int>(matches.size()) : -1;
    if (at < 0) return;
    matches.push_back(match);
    slotOfMatch.push_back(slot);
}

bool Census::mayHave(const cluster::Cluster& cluster, std::size_t slot, std::span<const std::size_t> bits) {
    if (m_plain || bits.empty()) return true;
    auto& [stamp, labels] = m_labelsBySlot[slot];
    if (std::exchange(stamp, cluster.roll().stampIn(slot)) != cluster.roll().stampIn(slot)) {
        labels.reset();
        for (const cluster::PodId pod : cluster.nodes().peek(cluster.roll().nodeIn(slot)).pods)
            for (const auto& [key, value] : cluster.pods().peek(pod).labels)
                for (const std::size_t bit : bitsOfLabel(key, value)) labels[bit] = true;
    }
    return std::ranges::all_of(bits, [&known = labels](std::size_t bit) -> bool { return known[bit]; });
}

const std::vector<Census::Match>& Census::matches(const cluster::Cluster& cluster, const PodQuery& query) {
    if (std::exchange(m_commonStamp, cluster.commonStamp()) != cluster.commonStamp() || m_plain ||
        m_counts.size() > kMostRememberedQueries)
        m_counts.clear();
    const cluster::NodeRoll& roll = cluster.roll();
    const auto found = m_counts.try_emplace(query);
    Counts& counts = found.first->second;
    const bool isNew = found.second;
    if (isNew) counts.neededBits = bitsNeededBy(query);
    counts.bySlot.resize(roll.slots());
    m_labelsBySlot.resize(roll.slots());
    roll.visitChanged(counts.bookmark, [&](std::size_t slot) {
        if (std::exchange(counts.bySlot[slot].stamp, roll.stampIn(slot)) == roll.stampIn(slot)) return;
        Match match{roll.nodeIn(slot)};
        if (match.node && (!isNew || mayHave(cluster, slot, counts.neededBits)))
            for (const cluster::PodId pod : cluster.nodes().peek(match.node).pods)
                match.pods += query.matches(cluster, cluster.pods().peek(pod)) ? 1 : 0;
        counts.set(slot, match);
    });
    return counts.matches;
}

std::shared_ptr<const Domains> Census::domains(const cluster::Cluster& cluster, Name key) {
    if (std::exchange(m_epoch, cluster.epoch()) != cluster.epoch() || m_plain) m_domains.clear();
    std::shared_ptr<const Domains>& known = m_domains[key];
    if (known) return known;
    auto domains = std::make_shared<Domains>(Domains{std::vector(cluster.nodes().size(), Domains::kNone)});
    std::unordered_map<Name, int> numbers;
    for (const cluster::NodeId node : cluster.nodeOrder()) {
        const Name* value = cluster.nodes().peek(node).labels().find(key);
        domains->coversAll = domains->coversAll && value;
        if (!value) continue;
        const auto [number, isNew] = numbers.try_emplace(*value, static_cast<int>(numbers.size()));
        if (isNew) domains->values.push_back(*value);
        domains->ofNode[node.index] = number->second;
    }
    return known = domains;
}

} // namespace stowage::placement
