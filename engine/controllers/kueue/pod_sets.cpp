#include "engine/controllers/kueue/pod_sets.hpp"

#include "engine/controllers/api_server/admission.hpp"
#include "engine/controllers/api_server/limit_ranges.hpp"
#include "engine/controllers/kueue/integrations.hpp"
#include "engine/core/text.hpp"

namespace stowage::controllers::kueue {
namespace {

const Name kRequired("kueue.x-k8s.io/podset-required-topology"), kPreferred("kueue.x-k8s.io/podset-preferred-topology"),
    kUnconstrained("kueue.x-k8s.io/podset-unconstrained-topology"),
    kSliceLevel("kueue.x-k8s.io/podset-slice-required-topology"), kSliceSize("kueue.x-k8s.io/podset-slice-size"),
    kNestedSlices("kueue.x-k8s.io/podset-slice-required-topology-constraints"),
    kGroupName("kueue.x-k8s.io/podset-group-name"), kMinParallelism("kueue.x-k8s.io/job-min-parallelism"),
    kElastic("kueue.x-k8s.io/elastic-job");

std::optional<int> positiveIn(const api::Labels& annotations, Name key) {
    const auto number = parseInteger(annotations.valueOf(key).view());
    if (!number || *number < 1 || *number > std::numeric_limits<int>::max()) return std::nullopt;
    return static_cast<int>(*number);
}

class Measurer {
public:
    Measurer(const State& state, World& world, const Ticket& ticket)
        : m_configuration(state.configuration), m_world(world), m_ticket(ticket), m_ns(ticket.localQueue.ns) {}

    Measured run() {
        const api::Labels& annotations = m_ticket.source->annotations;
        if (annotations.find(kElastic)) warn(kElastic, "is not modelled; a job that is resized is queued again");
        for (Role& role : rolesOf(m_world.cluster, m_ticket)) {
            PodSet set{std::move(role)};
            set.shape = set.role.onlyShape ? set.role.onlyShape : shapeOf(set.role.pod);
            set.wish = wishOf(set.role);
            if (api::as<api::Job>(m_ticket.source) && annotations.find(kMinParallelism)) {
                set.minCount = positiveIn(annotations, kMinParallelism);
                if (!set.minCount) warn(kMinParallelism, "must be a whole number above 0, so it is ignored");
            }
            chargeRequests(set);
            for (const api::ClaimReference& claim : set.role.pod.spec->claims) chargeClaim(set, claim);
            m_result.sets.push_back(std::move(set));
        }
        return std::move(m_result);
    }

private:
    void warn(Name annotation, std::string_view what) {
        m_world.notice(m_ticket.source->notice(Severity::Warning, fmt::format("{} {}", annotation, what)));
    }

    std::shared_ptr<const cluster::PodShape> shapeOf(const api::PodTemplate& pod) {
        api::PodSpec spec = *pod.spec;
        applyDefaults(m_world.cluster.objects().all<api::LimitRange>(m_ns), spec);
        return m_world.cluster.intern(*admitPod(m_world, m_ns, pod.labels, std::move(spec), true));
    }

    TopologyWish wishOf(const Role& role) {
        using Kind = TopologyWish::Kind;
        const api::Labels& annotations = role.pod.annotations;
        TopologyWish wish{.group = annotations.valueOf(kGroupName)};
        if (const Name* level = annotations.find(kSliceLevel)) {
            const auto size = positiveIn(annotations, kSliceSize);
            if (size && role.count % *size == 0)
                wish = {Kind::Unconstrained, {}, *level, *size, wish.group};
            else
                warn(kSliceSize, "must be a whole number that divides the pod count, so slices are ignored");
        }
        if (annotations.valueOf(kUnconstrained) == "true") wish.kind = Kind::Unconstrained;
        for (const auto& [key, kind] : {std::pair(kPreferred, Kind::Preferred), std::pair(kRequired, Kind::Required)})
            if (const Name* level = annotations.find(key)) {
                wish.kind = kind;
                wish.level = *level;
            }
        if (annotations.find(kNestedSlices)) warn(kNestedSlices, "is not modelled, so it is ignored");
        return wish;
    }

    void chargeRequests(PodSet& set) const {
        for (const auto& request : set.shape->requests)
            if (std::ranges::none_of(m_configuration.excludedPrefixes,
                                     [&](Name prefix) { return request.first.view().starts_with(prefix.view()); }))
                set.charge.add(quotaNameOf(request.first), request.second);
    }

    /// An extended resource that a mapped DeviceClass stands behind shares the quota of that class's claims.
    Name quotaNameOf(Name resource) const {
        for (const auto& [className, mapped] : m_configuration.deviceClassResources)
            if (const auto* found = m_world.cluster.objects().find<api::DeviceClass>(className);
                found && found->extendedResource == resource)
                return mapped;
        return resource;
    }

    void chargeClaim(PodSet& set, const api::ClaimReference& claim) {
        std::string& fault = m_result.fault;
        const auto* from = m_world.cluster.objects().find<api::ResourceClaimTemplate>(m_ns, claim.claimTemplate);
        if (!from) {
            fault = claim.claim.empty()
                        ? fmt::format("failed to get claim spec for ResourceClaimTemplate {} in podset {}",
                                      claim.claimTemplate, set.role.name)
                        : "KueueDRAIntegration feature does not support use of resource claims";
            return;
        }
        for (const api::DeviceRequest& request : from->spec->requests) {
            const api::DeviceOption& option = request.options.front();
            const Name* resource = m_configuration.deviceClassResources.find(option.deviceClass);
            if (request.prioritized)
                fault = "FirstAvailable device selection is not supported";
            else if (option.adminAccess)
                continue;
            else if (option.all)
                fault = "AllocationMode 'All' is not supported";
            else if (!resource)
                fault = fmt::format("DeviceClass {} is not mapped in DRA configuration for podset {}",
                                    option.deviceClass, set.role.name);
            else
                set.charge.add(*resource, std::min(option.count, kMostQuota));
        }
    }

    const api::kueue::Configuration& m_configuration;
    World& m_world;
    const Ticket& m_ticket;
    Name m_ns;
    Measured m_result;
};

} // namespace

Measured measure(const State& state, World& world, const Ticket& ticket) {
    return Measurer(state, world, ticket).run();
}

std::string signatureOf(const Ticket& ticket) {
    std::string text = fmt::format("{} {} {}", ticket.localQueue.ns, ticket.localQueue.name, ticket.priority());
    const auto out = std::back_inserter(text);
    for (std::size_t i = 0; i < ticket.counts.size(); ++i) {
        const PodSet& set = (*ticket.sets)[i];
        fmt::format_to(out, "|{} {} {} {} {} {} {} {} {}", set.role.name, fmt::ptr(set.shape.get()), ticket.counts[i],
                       set.minCount.value_or(0), static_cast<int>(set.wish.kind), set.wish.level, set.wish.sliceLevel,
                       set.wish.sliceSize, set.wish.group);
        for (const auto& [resource, amount] : set.charge) fmt::format_to(out, " {}={}", resource, amount);
    }
    return text;
}

} // namespace stowage::controllers::kueue
