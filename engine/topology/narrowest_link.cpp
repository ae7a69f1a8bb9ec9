#include "engine/topology/narrowest_link.hpp"

#include "engine/topology/catalogue.hpp"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/prim_minimum_spanning_tree.hpp>

namespace stowage::topology {
namespace {

struct Link {
    Name name;
    double speed = 0; ///< 0 when it is not known.
    double slowness = 0;
};

/// GPUs, and the hosts, switches and network between them. The network's own switches are taken not to block.
class Fabric {
public:
    void addServer(const HeldGpus& held, Name nvLinkDomain, const api::Machine* machine) {
        const ServerLayout& layout = *held.layout;
        const Vertex host = boost::add_vertex(m_graph);
        link(host, m_network, networkLinkOf(machine));

        const bool hasPeers = !layout.peerLink.empty() || !nvLinkDomain.empty();
        const Vertex peers = hasPeers ? switchOf(nvLinkDomain) : host;
        Link peerLink{layout.peerLink, layout.peerLinkSpeed};
        // In a mesh, only the wires to the other GPUs that are held carry anything.
        if (machine && machine->gpus.peerLink.mesh && held.parts.size() > 1)
            peerLink.speed *= static_cast<double>(held.parts.size() - 1) / (layout.gpuCount - 1);
        for (std::size_t i = 0; i < held.parts.size(); ++i) {
            const Vertex gpu = m_gpus.emplace_back(boost::add_vertex(m_graph));
            link(gpu, host, machine ? Link{machine->gpus.hostLink.name, machine->gpus.hostLink.speed} : Link());
            if (hasPeers) link(gpu, peers, peerLink);
        }
    }

    /// The widest path between any two vertices runs along the spanning tree of the fastest links.
    std::optional<Link> narrowest() const {
        if (m_gpus.size() < 2) return std::nullopt;
        std::vector<Vertex> parent(boost::num_vertices(m_graph));
        boost::prim_minimum_spanning_tree(
            m_graph, parent.data(),
            boost::root_vertex(m_gpus.front()).weight_map(boost::get(&Link::slowness, m_graph)));

        std::optional<Link> slowest;
        std::vector<bool> reached(parent.size());
        reached[m_gpus.front()] = true;
        for (Vertex vertex : m_gpus)
            for (; !reached[vertex]; vertex = parent[vertex]) {
                reached[vertex] = true;
                const Link& used = m_graph[boost::edge(vertex, parent[vertex], m_graph).first];
                if (!slowest || used.speed < slowest->speed) slowest = used;
            }
        return slowest;
    }

private:
    using Graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, boost::no_property, Link>;
    using Vertex = Graph::vertex_descriptor;

    static Link networkLinkOf(const api::Machine* machine) {
        if (!machine) return {};
        const bool hasFabric = machine->nics.count > 0;
        const double gigabits = hasFabric ? machine->nics.gigabits : machine->ethernetGigabits;
        return {Name(fmt::format("{:g} Gb/s {}", gigabits, hasFabric ? "NIC" : "Ethernet")), gigabits / 8};
    }

    Vertex switchOf(Name nvLinkDomain) {
        if (nvLinkDomain.empty()) return boost::add_vertex(m_graph);
        const auto [entry, isNew] = m_switches.try_emplace(nvLinkDomain);
        if (isNew) entry->second = boost::add_vertex(m_graph);
        return entry->second;
    }

    void link(Vertex from, Vertex to, Link link) {
        link.slowness = 1 / (1 + link.speed);
        boost::add_edge(from, to, link, m_graph);
    }

    Graph m_graph;
    Vertex m_network = boost::add_vertex(m_graph);
    std::vector<Vertex> m_gpus;
    std::map<Name, Vertex> m_switches;
};

} // namespace

void findNarrowestLink(const Site& site, const std::map<int, HeldGpus>& held, const Catalogue& catalogue, Span& span) {
    Fabric fabric;
    for (const auto& [server, gpus] : held)
        if (!gpus.parts.empty())
            fabric.addServer(gpus, site.nvLinkDomainOfServer[server], catalogue.find(gpus.layout->machine));
    if (const std::optional<Link> link = fabric.narrowest(); link && link->speed > 0) {
        span.narrowestLink = link->name.str();
        span.narrowestSpeed = link->speed;
    }
}

} // namespace stowage::topology
