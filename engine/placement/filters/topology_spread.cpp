#include "engine/placement/filters/topology_spread.hpp"

#include "engine/api/names.hpp"
#include "engine/api/policy.hpp"
#include "engine/placement/filters/node_fit.hpp"

#include <algorithm>

namespace stowage::placement {
namespace {

/// The pod's siblings: those behind the same Services, and of the same ReplicaSet or StatefulSet.
api::LabelSelector siblingsOf(const Question& question) {
    api::Labels services;
    for (const api::Service* service : question.cluster.objects().all<api::Service>(question.pod.ns))
        if (question.pod.labels.includes(service->selector)) services.setAll(service->selector);
    api::LabelSelector siblings = api::LabelSelector::of(services);
    if (!question.pod.owner) return siblings;

    const api::ObjectPtr& owner = question.cluster[question.pod.owner].object;
    if (api::as<api::ReplicaSet>(owner) || api::as<api::StatefulSet>(owner))
        std::ranges::copy(static_cast<const api::ReplicatedWorkload&>(*owner).selector.requirements,
                          std::back_inserter(siblings.requirements));
    return siblings;
}

} // namespace

SpreadRules::SpreadRules(const Question& question, Census& census, bool required) : m_question(question) {
    const bool hasOwn = !question.shape().spread.empty();
    m_needsAllLabels = required || hasOwn || !question.profile.systemDefaultSpread;
    std::optional<api::LabelSelector> siblings;
    for (const api::SpreadConstraint& constraint : hasOwn ? question.shape().spread : question.profile.defaultSpread) {
        if (constraint.required != required) continue;
        if (!hasOwn && !siblings) siblings = siblingsOf(question);
        if (!hasOwn && siblings->requirements.empty()) return;

        Rule rule{constraint,
                  {.skipsTerminating = true},
                  DomainTally(census.domains(question.cluster, constraint.topologyKey))};
        if (!hasOwn) rule.constraint.selector = siblings;
        // An empty selector matches the pod itself, yet upstream counts no other pod under it.
        const bool countsNone = !rule.constraint.selector || rule.constraint.selector->requirements.empty();
        rule.query.allOf = {{{question.pod.ns}, std::nullopt, countsNone ? std::nullopt : rule.constraint.selector}};
        rule.countsItself = rule.constraint.selector && rule.constraint.selector->matches(question.pod.labels);
        m_rules.push_back(std::move(rule));
    }
    for (Rule& rule : m_rules) {
        // A soft rule on the host name counts the node that is being scored, whatever its policies.
        const bool countsEveryNode = !required && rule.constraint.topologyKey == api::names::kHostname;
        for (const auto& [node, pods] : census.matches(question.cluster, rule.query))
            if (countsEveryNode || counts(rule, node)) rule.pods.add(node, pods);
    }
}

bool SpreadRules::hasLabels(cluster::NodeId node) const {
    return !m_needsAllLabels ||
           std::ranges::all_of(m_rules, [node](const Rule& rule) { return rule.pods.covers(node); });
}

bool SpreadRules::allHaveLabels() const {
    return !m_needsAllLabels || std::ranges::all_of(m_rules, [](const Rule& rule) { return rule.pods.coversAll(); });
}

bool SpreadRules::counts(const Rule& rule, cluster::NodeId id) const {
    const cluster::PodShape& shape = m_question.shape();
    if (!rule.constraint.honoursTaints && shape.nodeSelector.empty() && !shape.nodeAffinity.required)
        return hasLabels(id);
    const cluster::Node& node = m_question.cluster.nodes().peek(id);
    return hasLabels(id) &&
           (!rule.constraint.honoursNodeAffinity || m_question.shape().allowsNode(node.name, node.labels())) &&
           (!rule.constraint.honoursTaints || !barringTaint(node, m_question.shape()));
}

SpreadFilter::SpreadFilter(const Question& question, Census& census)
    : m_question(question), m_spread(question, census, true) {
    for (const SpreadRules::Rule& rule : m_spread.rules()) {
        std::vector<int>& domains = m_domains.emplace_back();
        std::vector<bool> listed(rule.pods.counts().size());
        for (const cluster::NodeId node : question.cluster.nodeOrder()) {
            const int domain = rule.pods.domainOf(node);
            if (domain == Domains::kNone || listed[domain] || !m_spread.counts(rule, node)) continue;
            listed[domain] = true;
            domains.push_back(domain);
            if (domains.size() == listed.size()) break;
        }
        m_least.push_back(0);
        if (question.runs(api::Plugin::PodTopologySpread))
            m_bounds.push_back({rule.pods.domains().ofNode.data(), rule.pods.counts().data()});
        findLeast(m_least.size() - 1);
    }
}

void SpreadFilter::findLeast(std::size_t index) {
    const SpreadRules::Rule& rule = m_spread.rules()[index];
    const auto podsIn = [&rule](int domain) { return rule.pods.counts()[domain]; };
    const bool tooFewDomains = std::ssize(m_domains[index]) < rule.constraint.minDomains;
    m_least[index] = tooFewDomains ? 0 : podsIn(std::ranges::min(m_domains[index], {}, podsIn));
    if (!m_bounds.empty())
        m_bounds[index].mostPods = m_least[index] + rule.constraint.maxSkew - (rule.countsItself ? 1 : 0);
}

void SpreadFilter::count(const cluster::Pod& pod, cluster::NodeId node, int sign) {
    for (std::size_t i = 0; i < m_least.size(); ++i) {
        SpreadRules::Rule& rule = m_spread.rules()[i];
        if (!rule.query.matches(m_question.cluster, pod) || !m_spread.counts(rule, node)) continue;
        rule.pods.add(node, sign);
        findLeast(i);
    }
}

} // namespace stowage::placement
