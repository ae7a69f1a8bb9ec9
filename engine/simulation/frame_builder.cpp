#include "engine/simulation/frame_builder.hpp"

#include "engine/api/names.hpp"
#include "engine/cluster/group_tree.hpp"
#include "engine/cluster/site_reading.hpp"
#include "engine/simulation/obstacles.hpp"
#include "engine/simulation/pool_views.hpp"

#include <algorithm>

namespace stowage::simulation {
namespace {

class FrameBuilder {
public:
    explicit FrameBuilder(const Simulation& simulation)
        : m_cluster(simulation.cluster()), m_obstacles(simulation.world()), m_servers(serversOf(m_cluster)),
          m_serverOfNode(m_cluster.nodes().size(), -1), m_viewOfPod(m_cluster.pods().size(), -1) {
        for (std::size_t i = 0; i < m_servers.size(); ++i) m_serverOfNode[m_servers[i]->id.index] = static_cast<int>(i);
    }

    void fill(Frame& frame) {
        frame.pods.reserve(m_cluster.livePods().size());
        frame.workloads.reserve(m_cluster.workloads().size());
        for (const cluster::Workload& workload : m_cluster.workloads())
            if (!workload.owner) addWorkload(frame, workload);
        frame.servers.reserve(m_servers.size());
        for (const cluster::Node* node : m_servers) frame.servers.push_back(serverView(*node));
    }

private:
    void addWorkload(Frame& frame, const cluster::Workload& workload) {
        static const cluster::ConditionPtr kNothing = cluster::share({});
        const Assessment assessment = assess(m_cluster, workload.id);
        WorkloadView view{.key = workload.object->key,
                          .apiVersion = workload.object->apiVersion,
                          .state = assessment.state,
                          .why = assessment.why ? m_obstacles.behind(assessment) : kNothing,
                          .wantedPods = assessment.wantedPods,
                          .runningPods = assessment.runningPods,
                          .submittedAt = workload.submittedAt,
                          .waitingSince = workload.waitingSince,
                          .startedAt = workload.startedAt,
                          .workLost = workload.workLost};
        std::set<cluster::GroupId> gangs;
        addPods(frame, workload, view, gangs);
        for (const cluster::GroupId id : gangs)
            if (const cluster::Group& group = m_cluster[id]; isWorthShowing(group))
                view.gangs.push_back(gangView(group));
        frame.workloads.push_back(std::move(view));
    }

    void addPods(Frame& frame, const cluster::Workload& part, WorkloadView& view, std::set<cluster::GroupId>& gangs) {
        for (const cluster::PodId id : part.pods) {
            const cluster::Pod& pod = m_cluster[id];
            m_viewOfPod[id.index] = static_cast<int>(frame.pods.size());
            view.pods.push_back(m_viewOfPod[id.index]);
            frame.pods.push_back(podView(pod, static_cast<int>(frame.workloads.size())));
            view.gpus += frame.pods.back().gpus;
            if (pod.group) gangs.insert(rootOf(m_cluster, pod.group));
        }
        for (const cluster::WorkloadId child : part.children) addPods(frame, m_cluster[child], view, gangs);
    }

    /// Under WorkloadWithJob every Job has a group, but most of those ask nothing of the scheduler.
    static bool isWorthShowing(const cluster::Group& group) {
        return group.object &&
               (group.object->policy.gang || group.object->composite || !group.object->policy.topologyKey.empty());
    }

    const GangView& gangView(const cluster::Group& group) {
        // Each bare pod of a gang is a workload of its own, and shows the same gang.
        if (const auto known = m_gangs.find(group.id); known != m_gangs.end()) return known->second;
        GangView view{.name = group.name,
                      .quorum = quorumOf(m_cluster, group),
                      .members = static_cast<int>(group.members.size() + group.children.size()),
                      .placed = countTowardsQuorum(
                          m_cluster, group, [](const cluster::Pod& pod) { return pod.phase == api::Phase::Running; }),
                      .topologyKey = group.object ? group.object->policy.topologyKey : Name(),
                      .domain = group.domain};
        view.fit = view.placed >= view.quorum ? view.placed : std::clamp(group.fit, view.placed, view.members);
        for (const cluster::PodId member :
             view.topologyKey.empty() ? std::vector<cluster::PodId>() : membersUnder(m_cluster, group.id))
            if (const cluster::NodeId node = m_cluster[member].node)
                view.domain = m_cluster[node].labels().valueOf(view.topologyKey);
        for (const cluster::GroupId child : group.children) view.children.push_back(gangView(m_cluster[child]));
        return m_gangs[group.id] = std::move(view);
    }

    PodView podView(const cluster::Pod& pod, int workload) const {
        return {.ns = pod.ns,
                .name = pod.name,
                .workload = workload,
                .server = pod.node ? m_serverOfNode[pod.node.index] : -1,
                .phase = pod.phase,
                .stuck = pod.stuck,
                .idle = pod.phase == api::Phase::Running && !pod.progress.working && !pod.terminating,
                .terminating = pod.terminating,
                .priority = pod.shape->priority,
                .gpus = gpusOf(m_cluster, pod),
                .createdAt = pod.createdAt,
                .startedAt = pod.startedAt,
                .why = pod.why};
    }

    ServerView serverView(const cluster::Node& node) {
        const cluster::Host& host = m_cluster[node.host];
        ServerView view{node.object,
                        host.layout,
                        poolNameOf(m_cluster, *node.object),
                        node.ready,
                        node.cordoned,
                        node.failedAt,
                        node.requested[api::names::kCpu],
                        node.allocatable[api::names::kCpu],
                        node.requested[api::names::kMemory],
                        node.allocatable[api::names::kMemory],
                        std::vector<PartView>(host.layout->parts.size())};
        view.gpus = countGpus(m_cluster, node.host);
        for (const cluster::PodId pod : node.pods) view.pods.push_back(m_viewOfPod[pod.index]);
        const std::vector<topology::Unit>& units = host.layout->units;
        for (std::size_t i = 0; i < units.size(); ++i) {
            const cluster::Device& device = m_cluster[host.units[i]];
            PartView& part = view.parts[units[i].part];
            if (device.failedAt) part.failedAt = device.failedAt;
            part.tainted |= std::ranges::any_of(
                device.taints, [](const cluster::TimedTaint& timed) { return timed.taint.barsPlacement(); });
        }

        collectHolds(m_cluster, node.host, m_holds);
        std::ranges::stable_sort(m_holds, {}, [&units](const cluster::Hold& hold) {
            return std::pair(units[hold.unit].part, units[hold.unit].firstSlice);
        });
        for (const cluster::Hold& hold : m_holds) {
            view.holds.push_back(
                {hold.pod ? m_viewOfPod[hold.pod.index] : -1, hold.unit, hold.share, hold.memoryBytes});
            double& used = view.parts[units[hold.unit].part].used;
            used = std::min(1.0, used + hold.share);
        }
        return view;
    }

    const cluster::Cluster& m_cluster;
    Obstacles m_obstacles;
    std::vector<const cluster::Node*> m_servers;
    std::vector<int> m_serverOfNode;
    std::vector<int> m_viewOfPod;
    std::vector<cluster::Hold> m_holds;
    std::map<cluster::GroupId, GangView> m_gangs;
};

std::shared_ptr<const topology::Site> siteFor(const cluster::Cluster& cluster, const Frame& frame,
                                              const Frame* previous) {
    const auto sameNode = [](const auto& a, const auto& b) {
        return a.node == b.node || (a.name() == b.name() && a.node->labels == b.node->labels);
    };
    if (previous && std::ranges::equal(previous->servers, frame.servers, sameNode) &&
        std::ranges::equal(previous->outlines, frame.outlines, sameNode) &&
        previous->site->sources == siteSources(cluster))
        return previous->site;
    std::vector<const api::Node*> nodes;
    for (const ServerView& server : frame.servers) nodes.push_back(server.node.get());
    for (const OutlineView& outline : frame.outlines) nodes.push_back(outline.node.get());
    return std::make_shared<const topology::Site>(readSite(cluster, nodes));
}

} // namespace

std::vector<const cluster::Node*> serversOf(const cluster::Cluster& cluster) {
    std::vector<const cluster::Node*> servers;
    std::vector<cluster::NodeId> ids = cluster.nodeOrder();
    std::ranges::sort(ids);
    for (const cluster::NodeId id : ids) servers.push_back(&cluster[id]);
    return servers;
}

topology::Site siteOf(const cluster::Cluster& cluster, const std::vector<const cluster::Node*>& servers) {
    std::vector<const api::Node*> objects;
    for (const cluster::Node* node : servers) objects.push_back(node->object.get());
    return readSite(cluster, objects);
}

std::shared_ptr<const Frame> buildFrame(const Simulation& simulation, const Frame* previous) {
    const controllers::World& world = simulation.world();
    auto frame =
        std::make_shared<Frame>(Frame{world.now, world.cluster.release().minor(), world.settings.deviceHealth});
    FrameBuilder(simulation).fill(*frame);
    frame->catalogue = simulation.runInput().catalogue;
    addPools(*frame, world, previous);
    frame->site = siteFor(world.cluster, *frame, previous);
    frame->tenants = simulation.meter().tenants(world.now);
    frame->summary = simulation.meter().summary(world);
    frame->figures = simulation.meter().figures(world);
    frame->disagreements = simulation.disagreements();
    frame->history = world.history;
    frame->notices = simulation.notices();
    return frame;
}

} // namespace stowage::simulation
