#include "engine/analysis/html/server_groups.hpp"

#include <algorithm>

namespace stowage::analysis::html {
namespace {

using simulation::Frame;
using topology::Tier;

class Grouper {
public:
    /// A domain of the tier `narrowest`, or a narrower one, is one group.
    Grouper(const Frame& frame, Tier narrowest) : m_frame(frame), m_narrowest(narrowest) {}

    std::vector<ServerGroup> group() {
        visit(m_frame.site->domains[0], "");
        std::erase_if(m_groups, [](const ServerGroup& group) { return group.servers.empty(); });
        return std::move(m_groups);
    }

private:
    void collect(const topology::Domain& domain, bool isDeep,
                 std::vector<const simulation::ServerView*>& servers) const {
        for (const int server : domain.servers)
            if (server < std::ssize(m_frame.servers)) servers.push_back(&m_frame.servers[server]);
        for (const int child : domain.children)
            if (isDeep) collect(m_frame.site->domains[child], true, servers);
    }

    void visit(const topology::Domain& domain, const std::string& place) {
        const bool isWhole = domain.tier >= m_narrowest, isCluster = domain.tier == Tier::Cluster;
        std::vector<const simulation::ServerView*> servers;
        collect(domain, isWhole, servers);
        if (isWhole && !isCluster) return m_groups.push_back({place, domain.name.str(), std::move(servers)});

        const std::string inside =
            isCluster ? place : fmt::format("{}{}{}", place, place.empty() ? "" : " › ", domain.name);
        std::map<Name, ServerGroup> pools;
        for (const simulation::ServerView* server : servers) pools[server->pool].servers.push_back(server);
        for (auto& [pool, group] : pools)
            m_groups.push_back({inside, pool.empty() ? "servers" : pool.str(), std::move(group.servers)});
        for (const int child : domain.children)
            if (!isWhole) visit(m_frame.site->domains[child], inside);
    }

    const Frame& m_frame;
    Tier m_narrowest;
    std::vector<ServerGroup> m_groups;
};

} // namespace

std::vector<ServerGroup> groupServers(const Frame& frame, std::size_t most) {
    std::vector<ServerGroup> groups;
    for (const Tier tier : {Tier::Rack, Tier::Block, Tier::Zone, Tier::Cluster})
        if (groups = Grouper(frame, tier).group(); groups.size() <= most) return groups;
    ServerGroup& rest = groups[most - 1];
    rest.name = "other pools";
    for (const ServerGroup& group : std::span(groups).subspan(most))
        std::ranges::copy(group.servers, std::back_inserter(rest.servers));
    groups.resize(most);
    return groups;
}

} // namespace stowage::analysis::html
