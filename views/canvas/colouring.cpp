#include "views/canvas/colouring.hpp"

#include "views/session/frame_queries.hpp"
#include "views/theme/text.hpp"
#include "views/theme/theme.hpp"

namespace stowage::views {
namespace {

/// Workloads are too many for a colour each, so the palette comes round again, in other shades.
QColor workloadColour(std::size_t index) {
    const auto& series = theme().series;
    const QColor base = series[index % series.size()];
    const std::size_t round = index / series.size() % 3;
    return round == 0 ? base : mixed(base, round == 1 ? Qt::black : Qt::white, 0.33);
}

QColor useColour(double used) {
    return mixed(theme().free, theme().series[0], 0.25 + 0.75 * std::min(used, 1.0));
}

} // namespace

QColor seriesColour(int index) {
    return index >= 0 && index < std::ssize(theme().series) ? theme().series[index] : theme().muted;
}

QColor tenantColour(const Frame& frame, Name tenant) {
    return seriesColour(indexWhere(frame.tenants, [tenant](const auto& each) { return each.name == tenant; }));
}

Colouring::Colouring(const Frame& frame, ColourBy mode) : m_frame(&frame), m_mode(mode) {
    for (std::size_t i = 0; i < frame.workloads.size(); ++i)
        m_ofWorkload.push_back(mode == ColourBy::Workload ? workloadColour(i)
                                                          : tenantColour(frame, frame.workloads[i].key.ns));
    if (mode != ColourBy::Pool) return;
    for (const simulation::PoolView& pool : frame.pools) m_pools.push_back(pool.name());
    for (const simulation::ServerView& server : frame.servers)
        if (std::ranges::find(m_pools, server.pool) == m_pools.end()) m_pools.push_back(server.pool);
}

QColor Colouring::ofPool(Name pool) const {
    return seriesColour(indexWhere(m_pools, [pool](Name each) { return each == pool; }));
}

QColor Colouring::ofHold(const simulation::ServerView& server, const simulation::HoldView& hold) const {
    const simulation::PartView& part = server.parts[server.layout->units[hold.unit].part];
    if (m_mode == ColourBy::Use) return useColour(part.used);
    if (m_mode == ColourBy::Health && part.tainted) return theme().series[2];
    return ofPod(server, hold.pod);
}

QColor Colouring::ofPod(const simulation::ServerView& server, int pod) const {
    switch (m_mode) {
    case ColourBy::Use: return useColour(usageOf(server).share());
    case ColourBy::Health: return theme().series[server.ready && !server.cordoned ? 1 : 2];
    case ColourBy::Pool: return ofPool(server.pool);
    default: return pod < 0 ? theme().muted : m_ofWorkload[m_frame->pods[pod].workload];
    }
}

QColor Colouring::ofFree(const simulation::ServerView& server) const {
    const bool byServer = m_mode == ColourBy::Pool || m_mode == ColourBy::Health;
    return byServer ? mixed(theme().panel, ofPod(server, -1), 0.25) : theme().free;
}

std::vector<LegendEntry> Colouring::colourEntries() const {
    std::vector<LegendEntry> entries;
    switch (m_mode) {
    case ColourBy::Tenant:
        for (const simulation::TenantView& tenant : m_frame->tenants)
            if (entries.size() < theme().series.size())
                entries.push_back({qstr(tenant.name), tenantColour(*m_frame, tenant.name)});
        if (entries.size() < m_frame->tenants.size()) entries.push_back({"others", theme().muted});
        break;
    case ColourBy::Workload:
        for (std::size_t i = 0; i < m_frame->workloads.size(); ++i)
            if (m_frame->workloads[i].gpus > 0)
                entries.push_back({qstr(m_frame->workloads[i].key.name), m_ofWorkload[i]});
        break;
    case ColourBy::Use:
        entries = {{"a quarter held", useColour(0.25)}, {"half", useColour(0.5)}, {"all", useColour(1)}};
        break;
    case ColourBy::Health:
        entries = {{"healthy", theme().series[1]}, {"tainted, cordoned or not ready", theme().series[2]}};
        break;
    case ColourBy::Pool:
        for (const Name pool : m_pools) entries.push_back({pool.empty() ? "no pool" : qstr(pool), ofPool(pool)});
        break;
    }
    return entries;
}

std::vector<LegendEntry> Colouring::legend() const {
    std::vector<LegendEntry> entries = colourEntries();
    if (m_mode == ColourBy::Pool || m_mode == ColourBy::Health)
        entries.push_back({"pale: free", mixed(theme().panel, theme().muted, 0.25)});
    else
        entries.push_back({"free", theme().free});
    if (std::ranges::any_of(m_frame->pools, &simulation::PoolView::ordered))
        entries.push_back({"on order", theme().accent, LegendEntry::Mark::Dashed});
    entries.push_back({"held, idle", theme().muted, LegendEntry::Mark::Idle});
    entries.push_back({"failed", theme().bad, LegendEntry::Mark::Failed});
    return entries;
}

} // namespace stowage::views
