#include "views/session/frame_queries.hpp"

namespace stowage::views {

int findServer(const Frame& frame, Name name) {
    return indexWhere(frame.servers, [name](const simulation::ServerView& server) { return server.name() == name; });
}

std::vector<int> serversUnder(const topology::Site& site, int domain) {
    std::vector<int> servers = site.domains[domain].servers;
    for (const int child : site.domains[domain].children)
        for (const int server : serversUnder(site, child)) servers.push_back(server);
    return servers;
}

std::string_view tierName(topology::Tier tier) {
    constexpr std::string_view kNames[] = {"cluster", "zone", "block", "rack"};
    return kNames[static_cast<int>(tier)];
}

std::string_view kindName(topology::PartKind kind) {
    constexpr std::string_view kNames[] = {"GPU", "NIC", "CPU", "device"};
    return kNames[static_cast<int>(kind)];
}

Name shortName(const topology::ServerLayout& layout, int part) {
    const topology::Part& wanted = layout.parts[part];
    if (wanted.kind != topology::PartKind::Nic || !wanted.name.view().starts_with("pci-")) return wanted.name;
    return Name(fmt::format(
        "NIC {}", std::ranges::count(std::span(layout.parts).first(part), wanted.kind, &topology::Part::kind)));
}

int closestDomain(const Frame& frame, const simulation::GangView& gang) {
    if (gang.domain.empty() || gang.placed >= gang.quorum) return -1;
    return indexWhere(frame.site->domains, [&](const topology::Domain& domain) {
        return domain.labelKey == gang.topologyKey && domain.name == gang.domain;
    });
}

double Usage::share() const {
    if (gpus > 0) return static_cast<double>(used) / gpus;
    return cpuAllocatable > 0 ? static_cast<double>(cpuRequested) / static_cast<double>(cpuAllocatable) : 0;
}

Usage& Usage::operator+=(const Usage& other) {
    gpus += other.gpus;
    used += other.used;
    failed += other.failed;
    servers += other.servers;
    cpuRequested += other.cpuRequested;
    cpuAllocatable += other.cpuAllocatable;
    return *this;
}

Usage usageOf(const simulation::ServerView& server) {
    Usage usage{.gpus = server.layout->gpuCount,
                .servers = 1,
                .cpuRequested = server.cpuRequested,
                .cpuAllocatable = server.cpuAllocatable};
    for (int gpu = 0; gpu < usage.gpus; ++gpu) {
        usage.used += server.parts[gpu].used > 0;
        usage.failed += server.failedAt || server.parts[gpu].failedAt;
    }
    return usage;
}

std::vector<Usage> usageOfDomains(const Frame& frame) {
    const topology::Site& site = *frame.site;
    std::vector<Usage> usage(site.domains.size());
    for (std::size_t server = 0; server < frame.servers.size(); ++server)
        usage[site.domainOfServer[server]] += usageOf(frame.servers[server]);
    for (std::size_t domain = usage.size(); domain-- > 1;) usage[site.domains[domain].parent] += usage[domain];
    return usage;
}

void segmentsOf(const simulation::ServerView& server, int part, std::vector<Segment>& segments) {
    segments.clear();
    const double slices = server.layout->parts[part].slices;
    double stacked = 0;
    for (const simulation::HoldView& hold : server.holds) {
        const topology::Unit& unit = server.layout->units[hold.unit];
        if (unit.part != part) continue;
        if (slices > 1 && !unit.profile.empty()) {
            segments.push_back({unit.firstSlice / slices, (unit.firstSlice + unit.sliceCount) / slices, &hold});
        } else {
            segments.push_back({stacked, stacked + hold.share, &hold});
            stacked += hold.share;
        }
    }
    // Pods that share one claim each hold all of it.
    if (stacked <= 1) return;
    for (Segment& segment : segments) segment = {segment.from / stacked, segment.to / stacked, segment.hold};
}

} // namespace stowage::views
