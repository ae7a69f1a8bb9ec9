#include "engine/analysis/review/gpu_demand.hpp"

#include "engine/api/kai.hpp"
#include "engine/api/operator_workloads.hpp"
#include "engine/api/pod_requests.hpp"
#include "engine/core/text.hpp"
#include "engine/topology/gpu_shares.hpp"

#include <algorithm>
#include <set>

namespace stowage::analysis::review {
namespace {

/// Of a device that can be shared, what the option's memory comes to.
double fractionAsked(const api::DeviceOption& option, const api::Device& device) {
    for (const api::DeviceCapacity& capacity : device.capacities)
        if (const Quantity* asked = option.capacity.find(capacity.name);
            asked && device.shareable() && capacity.value.sign() > 0)
            return std::min(1.0, asked->approximate() / capacity.value.approximate());
    return 1;
}

} // namespace

GpuDemand::GpuDemand(const cluster::Cluster& cluster) : m_cluster(cluster), m_podsOfClaim(cluster.claims().size()) {
    std::set<std::tuple<Name, Name, std::size_t>> sorts;
    for (const cluster::Host& host : cluster.hosts()) {
        if (!host.layout || host.layout->units.empty()) continue;
        const topology::ServerLayout& layout = *host.layout;
        if (!sorts.emplace(layout.parts.front().product, layout.units.front().driver, layout.units.size()).second)
            continue;
        m_samples.push_back(&host);
        for (const topology::Unit& unit : layout.units)
            // A pod that names no size gets the whole of a shared card.
            if (unit.fromPlugin)
                m_shareOfResource[unit.driver] =
                    std::max(m_shareOfResource[unit.driver], unit.card < 0 ? unit.share : 1);
    }
    std::set<Name> offered;
    for (const cluster::NodeId node : cluster.nodeOrder())
        for (const auto& entry : cluster[node].object->capacity)
            if (entry.second.sign() > 0) offered.insert(entry.first);
    for (const api::DeviceClass* deviceClass : cluster.objects().all<api::DeviceClass>())
        if (!deviceClass->extendedResource.empty()) offered.insert(deviceClass->extendedResource);
    for (const Name resource : offered) m_offered.push_back(resource.view());
    for (const cluster::Pod& pod : cluster.pods())
        for (const cluster::ClaimId claim : pod.claims)
            if (claim && !pod.ended()) ++m_podsOfClaim[claim.index];
}

double GpuDemand::ofFraction(const api::PodSpec& pod, const api::Labels& annotations) const {
    constexpr double kUsualCard = 24 << 10, kMebi = 1 << 20;
    const std::optional<api::kai::Fraction> fraction = api::kai::fractionAskedBy(pod, annotations);
    if (!fraction) return 0;
    const std::int64_t bytes = m_samples.empty() ? 0 : m_samples.front()->layout->units.front().memoryBytes;
    const double card = bytes > 0 ? static_cast<double>(bytes) / kMebi : kUsualCard;
    return fraction->devices * std::min(1.0, fraction->share + static_cast<double>(fraction->memory) / card);
}

double GpuDemand::ofShares(const api::PodSpec& pod) const {
    double gpus = 0;
    for (const topology::SharingScheme& scheme : topology::sharingSchemes()) {
        const auto host =
            std::ranges::find(m_samples, &scheme, [](const cluster::Host* each) { return each->layout->sharing; });
        gpus += gpusInShares(pod, scheme, host == m_samples.end() ? nullptr : (*host)->layout->sharedCards.data());
    }
    return gpus;
}

double GpuDemand::ofResource(Name resource, const api::PodSpec& pod) const {
    if (topology::isOfShares(resource, pod)) return 0;
    if (const auto known = m_shareOfResource.find(resource); known != m_shareOfResource.end()) return known->second;
    if (!api::isExtendedResource(resource)) return 0;
    const std::string_view name = resource.view();
    if (const double share = topology::shareOfResource(resource); share > 0) return share;
    // A misspelt name blocks the GPUs that were meant.
    if (std::ranges::binary_search(m_offered, name)) return 0;
    const std::string_view meant = nearestWord(name, m_offered);
    return name.size() <= meant.size() + 1 && topology::isGpuResource(Name(meant)) ? 1 : 0;
}

double GpuDemand::ofOption(const api::DeviceOption& option) const {
    if (option.adminAccess) return 0;
    const auto* deviceClass = m_cluster.objects().find<api::DeviceClass>(option.deviceClass);
    for (const cluster::Host* host : deviceClass ? m_samples : std::vector<const cluster::Host*>()) {
        std::optional<double> all;
        for (std::size_t i = 0; i < host->units.size(); ++i) {
            const cluster::Offer* offer = m_cluster.inventory().offerOf(host->units[i]);
            if (!offer || !allMatch(deviceClass->selectors, *offer->spec) || !allMatch(option.selectors, *offer->spec))
                continue;
            const topology::Unit& unit = host->layout->units[i];
            const bool isGpu = host->layout->parts[unit.part].kind == topology::PartKind::Gpu;
            const double each = isGpu ? unit.share * fractionAsked(option, *offer->spec) : 0;
            if (!option.all) return each * static_cast<double>(option.count);
            all = all.value_or(0) + each;
        }
        if (all) return *all;
    }
    // No device is what it asks for, so only names can tell.
    return topology::shareOfOption(option) * static_cast<double>(std::max<std::int64_t>(1, option.count));
}

double GpuDemand::ofClaim(const api::ClaimSpec& spec) {
    const auto [entry, isNew] = m_claims.try_emplace(&spec);
    for (std::size_t i = 0; isNew && i < spec.requests.size(); ++i)
        if (!spec.requests[i].options.empty()) entry->second += ofOption(spec.requests[i].options.front());
    return entry->second;
}

double GpuDemand::ofPod(const cluster::Pod& pod) {
    double gpus = ofShares(*pod.spec) + ofFraction(*pod.spec, pod.annotations);
    for (const auto& [resource, amount] : pod.shape->requests)
        gpus += ofResource(resource, *pod.spec) * static_cast<double>(amount);
    for (const cluster::ClaimId claim : pod.claims)
        if (claim) gpus += ofClaim(*m_cluster[claim].spec) / std::max(1, m_podsOfClaim[claim.index]);
    return gpus;
}

double GpuDemand::ofTemplate(Name ns, const api::PodTemplate& pod, int count) {
    if (!pod.spec || count <= 0) return 0;
    api::ResourceList resources = api::podRequests(*pod.spec);
    resources.fillFrom(api::podLimits(*pod.spec));
    double each = ofShares(*pod.spec) + ofFraction(*pod.spec, pod.annotations), shared = 0;
    for (const auto& [resource, amount] : resources) each += ofResource(resource, *pod.spec) * amount.approximate();
    for (const api::ClaimReference& reference : pod.spec->claims) {
        if (const auto* made = m_cluster.objects().find<api::ResourceClaimTemplate>(ns, reference.claimTemplate))
            each += ofClaim(*made->spec);
        else if (const cluster::ClaimId claim = m_cluster.findClaim({ns, reference.claim}))
            shared += ofClaim(*m_cluster[claim].spec);
    }
    return each * count + shared;
}

GpuDemand::Lack GpuDemand::wholeOf(const cluster::Workload& workload) {
    Lack whole;
    const api::Workload* object = api::asWorkload(workload.object);
    // A CronJob wants what the Jobs that it has made do.
    for (const api::PodSet& set :
         api::as<api::CronJob>(workload.object) ? api::PodSets() : api::podSetsOf(workload.object)) {
        const int count =
            api::as<api::DaemonSet>(workload.object) ? workload.wanted : set.count * (object ? object->groups() : 1);
        whole.pods += count;
        whole.gpus += ofTemplate(workload.object->key.ns, set.pod, count);
    }
    if (whole.pods > 0) return whole;
    for (const cluster::WorkloadId id : workload.children) {
        if (m_cluster[id].deleted || m_cluster[id].outcome) continue;
        const Lack child = wholeOf(m_cluster[id]);
        whole = {whole.pods + child.pods, whole.gpus + child.gpus};
    }
    return whole;
}

GpuDemand::Lack GpuDemand::lackOf(cluster::WorkloadId root, int wanted) {
    const Lack whole = wholeOf(m_cluster[root]);
    Lack left = whole;
    for (const cluster::PodId id : m_cluster.podsUnder(root))
        if (const cluster::Pod& pod = m_cluster[id]; !pod.terminating) left = {left.pods - 1, left.gpus - ofPod(pod)};
    const int missing = left.pods + (wanted > 0 ? wanted - whole.pods : 0);
    if (missing <= 0 || whole.pods == 0) return {};
    // A rollout may want more than its replicas, and a Job near its end fewer.
    const Lack& usual = left.pods > 0 ? left : whole;
    return {missing, std::max(0.0, usual.gpus) * missing / usual.pods};
}

} // namespace stowage::analysis::review
