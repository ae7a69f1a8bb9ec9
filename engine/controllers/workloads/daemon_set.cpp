#include "engine/cluster/node_facts.hpp"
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

/// What a DaemonSet knows from one round to the next.
struct DaemonBooks {
    struct Template {
        std::shared_ptr<const api::DaemonSet> set;
        api::PodSpec spec = withDaemonTolerations(*set->pod.spec);
        cluster::PodShape shape{spec};
    };
    struct Place {
        std::vector<PodId> pods;
        bool isWanted = false;
    };

    std::shared_ptr<const Template> followed;
    SharedMap<Name, Place> places; ///< By the name of the node.
    int wanted = 0;
    std::size_t pods = 0;
    PodId newestPod;
    cluster::NodeFacts<Name> nodes;
    std::set<Name> changed;
    /// Each node has what it should, so that only those that change need a look.
    bool isSettled = true;

    void enter(Client& client, PodId id) {
        if (client.cluster()[id].revision == 0) client.world().cluster.edit(id).revision = followed->set->pod.revision;
        const cluster::Pod& pod = client.cluster()[id];
        const Name node = targetOf(pod);
        places[node].pods.push_back(id);
        changed.insert(node);
        ++pods;
        newestPod = std::max(newestPod, id);
        isSettled =
            isSettled && !node.empty() && (pod.revision == followed->set->pod.revision || !followed->set->rolling);
    }
};

/// One pass over the nodes that have changed, for one DaemonSet.
class Round {
public:
    Round(Client& client, DaemonBooks& books)
        : m_client(client), m_books(books), m_set(books.followed->set), m_spec(books.followed->spec),
          m_shape(books.followed->shape) {}

    void run() {
        const cluster::Cluster& cluster = m_client.cluster();
        std::vector<cluster::NodeId> unserved;
        for (const Name name : std::exchange(m_books.changed, {})) {
            const cluster::NodeId id = cluster.findNode(name);
            const DaemonBooks::Place place = m_books.places.valueOf(name);
            const bool mayRun = id && mayRunOn(cluster.nodes().peek(id));
            const bool isWanted = mayRun && (!place.pods.empty() || !placement::barringTaint(cluster[id], m_shape));
            m_books.wanted += (isWanted ? 1 : 0) - (place.isWanted ? 1 : 0);
            if (isWanted != place.isWanted) m_books.places[name].isWanted = isWanted;
            if (place.pods.empty() && isWanted) unserved.push_back(id);
            if (place.pods.empty() && !isWanted) m_books.places.erase(name);
            for (const PodId pod : place.pods)
                if (id ? !mayRun : cluster[pod].phase == api::Phase::Pending)
                    m_client.deletePod(pod, "Its DaemonSet no longer wants this node");
        }
        m_client.want(m_books.wanted);

        std::ranges::sort(unserved);
        for (const cluster::NodeId node : unserved.size() > 1 ? cluster.nodeOrder() : unserved)
            if (std::ranges::binary_search(unserved, node) && !createOn(cluster[node].name))
                return void(m_books.isSettled = false);
        if (m_set->rolling && !m_books.isSettled) update();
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

    void update() {
        const cluster::Cluster& cluster = m_client.cluster();
        std::vector<Name> nodes;
        for (const cluster::NodeId node : cluster.nodeOrder())
            if (m_books.places.valueOf(cluster[node].name).isWanted) nodes.push_back(cluster[node].name);
        const int surge = m_set->maxSurge.roundedUp(static_cast<int>(nodes.size()));
        int turns = surge > 0 ? surge : m_set->maxUnavailable.roundedUp(static_cast<int>(nodes.size()));
        std::vector<std::pair<Name, PodId>> outdated;
        for (const Name node : nodes) {
            PodId old, current;
            for (const PodId pod : m_books.places.valueOf(node).pods)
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
    DaemonBooks& m_books;
    const std::shared_ptr<const api::DaemonSet>& m_set;
    const api::PodSpec& m_spec;
    const cluster::PodShape& m_shape;
};

class DaemonSetReconciler final : public Copyable<DaemonSetReconciler, Reconciler> {
public:
    void reconcile(Client& client) override {
        if (client.world().settings.plain || !catchUp(client)) {
            m_books = {
                std::make_shared<const DaemonBooks::Template>(DaemonBooks::Template{client.object<api::DaemonSet>()})};
            for (const PodId pod : client.self().pods) m_books.enter(client, pod);
        }
        m_books.nodes.refresh(
            client.cluster(), false, [](const cluster::Node& node) { return node.name; },
            [this](Name node, int) {
                if (!node.empty()) m_books.changed.insert(node);
            });
        Round(client, m_books).run();
    }

    void podEnded(const World&, const cluster::Pod& pod) override {
        const Name node = targetOf(pod);
        m_books.pods -= std::erase(m_books.places[node].pods, pod.id);
        m_books.changed.insert(node);
    }

    bool watchesNodes() const override { return true; }

private:
    /// Enters the pods that have been made since the last round. False if the books have to be begun again.
    bool catchUp(Client& client) {
        if (!m_books.followed || m_books.followed->set != client.self().object || !m_books.isSettled) return false;
        const std::vector<PodId>& pods = client.self().pods;
        const auto firstNew =
            std::find_if(pods.rbegin(), pods.rend(), [this](PodId pod) { return pod <= m_books.newestPod; }).base();
        for (const PodId pod : std::span(firstNew, pods.end())) m_books.enter(client, pod);
        return m_books.pods == pods.size();
    }

    DaemonBooks m_books;
};

} // namespace

std::unique_ptr<Reconciler> makeDaemonSetReconciler() {
    return std::make_unique<DaemonSetReconciler>();
}

} // namespace stowage::controllers
