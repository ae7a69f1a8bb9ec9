#include "engine/controllers/workloads/reconciler.hpp"
#include "engine/placement/filters/node_fit.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

using api::TaintEffect;
using cluster::PodId;

api::PodSpec withDaemonTolerations(api::PodSpec spec) {
    const auto tolerate = [&spec](std::string_view condition, TaintEffect effect) {
        spec.tolerations.insert(
            spec.tolerations.begin(),
            {Name(fmt::format("node.kubernetes.io/{}", condition)), api::Toleration::Match::Exists, {}, effect});
    };
    for (const char* condition : {"not-ready", "unreachable"}) tolerate(condition, TaintEffect::NoExecute);
    for (const char* condition : {"disk-pressure", "memory-pressure", "pid-pressure", "unschedulable"})
        tolerate(condition, TaintEffect::NoSchedule);
    if (spec.hostNetwork) tolerate("network-unavailable", TaintEffect::NoSchedule);
    return spec;
}

Name targetOf(const cluster::Pod& pod) {
    const auto named = pod.nodeName.empty() ? placement::namedNodes(*pod.shape) : std::nullopt;
    return named && !named->empty() ? named->front() : pod.nodeName;
}

/// One pass over the nodes for one DaemonSet.
class Round {
public:
    explicit Round(Client& client)
        : m_client(client), m_set(client.object<api::DaemonSet>()), m_spec(withDaemonTolerations(*m_set->pod.spec)),
          m_shape(m_spec) {
        for (const PodId id : client.self().pods) {
            cluster::Pod& pod = client.world().cluster.edit(id);
            if (pod.revision == 0) pod.revision = m_set->pod.revision;
            m_podsByNode[targetOf(pod)].push_back(id);
        }
    }

    void run() {
        const cluster::Cluster& cluster = m_client.cluster();
        std::vector<Name> wanted;
        for (const cluster::NodeId id : cluster.nodeOrder())
            if (mayRunOn(cluster[id]) &&
                (m_podsByNode.contains(cluster[id].name) || !placement::barringTaint(cluster[id], m_shape)))
                wanted.push_back(cluster[id].name);
        m_client.want(static_cast<int>(wanted.size()));

        for (const auto& [name, pods] : m_podsByNode) {
            const cluster::NodeId node = cluster.findNode(name);
            for (const PodId pod : pods)
                if (node ? !mayRunOn(cluster[node]) : cluster[pod].phase == api::Phase::Pending)
                    m_client.deletePod(pod, "Its DaemonSet no longer wants this node");
        }
        for (const Name node : wanted)
            if (!m_podsByNode.contains(node) && !createOn(node)) return;
        if (m_set->rolling) update(wanted);
    }

private:
    bool mayRunOn(const cluster::Node& node) const {
        const auto evicts = [this](const cluster::TimedTaint& timed) {
            return timed.taint.effect == TaintEffect::NoExecute && !tolerates(m_spec.tolerations, timed.taint);
        };
        return (m_spec.nodeName.empty() || m_spec.nodeName == node.name) &&
               m_shape.allowsNode(node.name, node.labels()) && std::ranges::none_of(node.taints, evicts);
    }

    bool createOn(Name node) {
        auto spec = std::make_shared<api::PodSpec>(m_spec);
        spec->nodeAffinity.required = api::NodeSelector::only(node);
        return m_client.createPod({.from = m_set->pod, .name = m_set->key.name.str() + "-", .spec = std::move(spec)});
    }

    void update(const std::vector<Name>& nodes) {
        const cluster::Cluster& cluster = m_client.cluster();
        const int surge = m_set->maxSurge.roundedUp(static_cast<int>(nodes.size()));
        int turns = surge > 0 ? surge : m_set->maxUnavailable.roundedUp(static_cast<int>(nodes.size()));
        std::vector<std::pair<Name, PodId>> outdated;
        for (const Name node : nodes) {
            PodId old, current;
            for (const PodId pod : m_podsByNode[node])
                if (!cluster[pod].terminating) (cluster[pod].revision == m_set->pod.revision ? current : old) = pod;
            const bool isServed = current && cluster[current].isReady();
            if (old && (isServed || !cluster[old].isReady())) m_client.deletePod(old, kWhyReplaced);
            if (old && !current && cluster[old].isReady())
                outdated.emplace_back(node, old);
            else if (!isServed)
                --turns;
        }
        for (const auto& [node, pod] : outdated) {
            if (turns-- <= 0) return;
            if (surge > 0)
                createOn(node);
            else
                m_client.deletePod(pod, kWhyReplaced);
        }
    }

    static constexpr const char* kWhyReplaced = "Its DaemonSet has a new template";

    Client& m_client;
    std::shared_ptr<const api::DaemonSet> m_set;
    api::PodSpec m_spec;
    cluster::PodShape m_shape;
    std::map<Name, std::vector<PodId>> m_podsByNode;
};

class DaemonSetReconciler final : public Copyable<DaemonSetReconciler, Reconciler> {
public:
    void reconcile(Client& client) override { Round(client).run(); }
    bool watchesNodes() const override { return true; }
};

} // namespace

std::unique_ptr<Reconciler> makeDaemonSetReconciler() {
    return std::make_unique<DaemonSetReconciler>();
}

} // namespace stowage::controllers
