#include "engine/topology/span.hpp"

#include "engine/core/text.hpp"
#include "engine/topology/narrowest_link.hpp"

#include <algorithm>
#include <set>

namespace stowage::topology {
namespace {

using enum Span::NicAlignment;

Span::NicAlignment worseOf(Span::NicAlignment left, Span::NicAlignment right) {
    return left == Misaligned || right == Misaligned ? Misaligned : std::max(left, right);
}

Span::NicAlignment nearestOf(const Part& part, const std::vector<const Part*>& others) {
    bool sameNumaNode = false, isKnown = true;
    for (const Part* other : others) {
        if (!part.pcieRoot.empty() && part.pcieRoot == other->pcieRoot) return SamePcieRoot;
        const bool hasNuma = part.numaNode >= 0 && other->numaNode >= 0;
        sameNumaNode |= hasNuma && part.numaNode == other->numaNode;
        isKnown &= hasNuma || (!part.pcieRoot.empty() && !other->pcieRoot.empty());
    }
    return sameNumaNode ? SameNumaNode : isKnown ? Misaligned : Unknown;
}

/// Whichever of its GPUs and NICs a pod has fewer of must each be near one of the others.
Span::NicAlignment alignmentOf(const Footprint& footprint) {
    std::vector<const Part*> gpus, nics;
    for (const int index : footprint.parts) {
        const Part& part = footprint.layout->parts[index];
        if (part.kind == PartKind::Gpu) gpus.push_back(&part);
        if (part.kind == PartKind::Nic) nics.push_back(&part);
    }
    Span::NicAlignment worst = NoNics;
    if (gpus.size() <= nics.size())
        for (const Part* gpu : gpus) worst = worseOf(worst, nearestOf(*gpu, nics));
    if (nics.size() <= gpus.size())
        for (const Part* nic : nics) worst = worseOf(worst, nearestOf(*nic, gpus));
    return worst;
}

std::map<int, HeldGpus> gpusByServer(std::span<const Footprint> footprints) {
    std::map<int, HeldGpus> held;
    for (const Footprint& footprint : footprints) {
        HeldGpus& gpus = held[footprint.server];
        for (const int part : footprint.parts) {
            if (footprint.layout->parts[part].kind != PartKind::Gpu || std::ranges::count(gpus.parts, part) > 0)
                continue;
            gpus.layout = footprint.layout;
            gpus.parts.push_back(part);
        }
    }
    return held;
}

bool isOneNvLinkDomain(const Site& site, const std::map<int, HeldGpus>& held) {
    const auto& [server, gpus] = *held.begin();
    if (held.size() == 1) return gpus.parts.size() > 1 && gpus.layout->peerLink.view().starts_with("NV");
    const Name domain = site.nvLinkDomainOfServer[server];
    return !domain.empty() && std::ranges::all_of(held, [&](const auto& entry) {
        return site.nvLinkDomainOfServer[entry.first] == domain;
    });
}

std::string summarise(const Span& span, bool allInRacks) {
    if (span.oneNvLinkDomain) return "one NVLink domain";
    if (span.servers == 1) return "one server";
    if (span.zones > 1) return countOf(span.zones, "zone");
    if (!allInRacks) return countOf(span.servers, "server");
    return span.racks == 1 ? "one rack" : countOf(span.racks, "rack");
}

} // namespace

Span measureSpan(const Site& site, std::span<const Footprint> footprints, const Catalogue& catalogue) {
    if (footprints.empty()) return {};
    std::map<int, HeldGpus> held = gpusByServer(footprints);
    // A launcher on some far CPU node does not move the GPUs apart.
    const auto hasNoGpu = [](const auto& entry) { return entry.second.parts.empty(); };
    if (!std::ranges::all_of(held, hasNoGpu)) std::erase_if(held, hasNoGpu);

    std::set<int> racks, zones;
    bool allInRacks = true;
    for (const auto& entry : held) {
        allInRacks &= site.domains[site.domainOfServer[entry.first]].tier == Tier::Rack;
        for (int domain = site.domainOfServer[entry.first]; domain >= 0; domain = site.domains[domain].parent) {
            if (site.domains[domain].tier == Tier::Rack) racks.insert(domain);
            if (site.domains[domain].tier == Tier::Zone) zones.insert(domain);
        }
    }
    Span span{static_cast<int>(held.size()), static_cast<int>(racks.size()), static_cast<int>(zones.size()),
              isOneNvLinkDomain(site, held)};
    span.summary = summarise(span, allInRacks);
    findNarrowestLink(site, held, catalogue, span);
    for (const Footprint& footprint : footprints) span.nics = worseOf(span.nics, alignmentOf(footprint));
    return span;
}

} // namespace stowage::topology
