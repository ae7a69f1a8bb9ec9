#include "engine/controllers/kueue/pod_sets.hpp"

#include "engine/controllers/api_server/admission.hpp"
#include "engine/controllers/api_server/limit_ranges.hpp"
#include "engine/controllers/kueue/charges.hpp"
#include "engine/controllers/kueue/integrations.hpp"
#include "engine/controllers/kueue/records.hpp"
#include "engine/controllers/kueue/topology_request.hpp"

namespace stowage::controllers::kueue {
namespace {

const Name kMinParallelism("kueue.x-k8s.io/job-min-parallelism"), kElastic("kueue.x-k8s.io/elastic-job");

class Measurer {
public:
    Measurer(State& state, World& world, const Workload& wl)
        : m_state(state), m_world(world), m_wl(wl), m_ns(wl.localQueue.ns) {}

    Measured run() {
        const api::Labels& annotations = m_wl.source->annotations;
        if (annotations.find(kElastic)) warn(kElastic, "is not modelled; a job that is resized is queued again");
        for (Role& role : rolesOf(m_world.cluster, m_wl)) {
            PodSet set{std::move(role)};
            set.shape = set.role.onlyShape ? set.role.onlyShape : shapeOf(set.role);
            set.topology =
                topologyRequestOf(set.role, [this](Name annotation, std::string_view what) { warn(annotation, what); });
            if (api::as<api::Job>(m_wl.source) && annotations.find(kMinParallelism)) {
                set.minCount = positiveIn(annotations, kMinParallelism);
                if (!set.minCount) warn(kMinParallelism, "must be a whole number above 0, so it is ignored");
            }
            if (auto fault = chargePods(m_state, m_world.cluster, m_ns, set)) m_result.fault = std::move(fault);
            m_result.sets.push_back(std::move(set));
        }
        return std::move(m_result);
    }

private:
    void warn(Name annotation, std::string_view what) {
        m_world.notice(m_wl.source->notice(Severity::Warning, fmt::format("{} {}", annotation, what)));
    }

    std::shared_ptr<const cluster::PodShape> shapeOf(const Role& role) {
        const api::PodTemplate& pod = role.pod;
        api::PodSpec spec = *pod.spec;
        applyDefaults(m_world.cluster.objects().all<api::LimitRange>(m_ns), spec);
        cluster::PodShape shape = *admitPod(m_world, {m_ns, pod.labels, pod.annotations, false}, std::move(spec), true);
        undoInjection(m_wl, role, shape);
        return m_world.cluster.intern(shape);
    }

    State& m_state;
    World& m_world;
    const Workload& m_wl;
    Name m_ns;
    Measured m_result;
};

} // namespace

Measured measure(State& state, World& world, const Workload& wl) {
    return Measurer(state, world, wl).run();
}

std::string signatureOf(const Workload& wl, bool byLocalQueue) {
    std::string text =
        fmt::format("{} {} {}", wl.localQueue.ns, byLocalQueue ? wl.localQueue.name : Name(), wl.priority());
    const auto out = std::back_inserter(text);
    for (std::size_t i = 0; i < wl.counts.size(); ++i) {
        const PodSet& set = (*wl.sets)[i];
        fmt::format_to(out, "|{} {} {} {} {} {} {}", set.role.name, fmt::ptr(set.shape.get()), wl.counts[i],
                       set.minCount.value_or(0), static_cast<int>(set.topology.kind), set.topology.level,
                       set.topology.group);
        for (const auto& [level, size] : set.topology.slices) fmt::format_to(out, " {}:{}", level, size);
        for (const auto& [resource, amount] : set.charge) fmt::format_to(out, " {}={}", resource, amount);
    }
    return text;
}

} // namespace stowage::controllers::kueue
