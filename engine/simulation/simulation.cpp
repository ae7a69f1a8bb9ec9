#include "engine/simulation/simulation.hpp"

#include "engine/controllers/api_server/quotas.hpp"
#include "engine/controllers/claims/claim_controller.hpp"
#include "engine/controllers/cluster_autoscaler/cluster_autoscaler.hpp"
#include "engine/controllers/compute_domains/compute_domain_controller.hpp"
#include "engine/controllers/defects.hpp"
#include "engine/controllers/health/health.hpp"
#include "engine/controllers/karpenter/karpenter.hpp"
#include "engine/controllers/kubelet/kubelet.hpp"
#include "engine/controllers/kueue/kueue.hpp"
#include "engine/controllers/provider/provider.hpp"
#include "engine/controllers/scheduler.hpp"
#include "engine/controllers/services/services.hpp"
#include "engine/controllers/volumes/volume_controller.hpp"
#include "engine/controllers/workloads/workload_controller.hpp"
#include "engine/simulation/agenda.hpp"
#include "engine/simulation/open_run.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace stowage::simulation {

namespace {

[[maybe_unused]] bool holdsInvariants(const cluster::Cluster& cluster) {
    const std::string fault = cluster.findBrokenInvariant();
    if (!fault.empty()) fmt::print(stderr, "{}\n", fault);
    return fault.empty();
}

} // namespace

Simulation::Simulation(std::shared_ptr<const RunInput> runInput)
    : m_runInput(std::move(runInput)), m_world{cluster::Cluster(m_runInput->release, m_runInput->catalogue),
                                               m_runInput->settings} {
    using namespace controllers;
    const auto startSchedulers = [this](bool admitting) {
        for (const Scheduler* scheduler : m_world.settings.schedulers)
            if (auto controller =
                    scheduler->admitsWorkloads() == admitting ? scheduler->start(m_world.settings) : nullptr)
                m_controllers.emplace_back(std::move(controller));
    };
    // The order is the rule for one instant: the hardware is up to date before the user acts on it, and every
    // submission and completion has happened before the scheduler looks.
    m_controllers.emplace_back(makeDefectWatch());
    m_controllers.emplace_back(makeProvider());
    m_controllers.emplace_back(makeKubelet());
    m_controllers.emplace_back(makeDeviceHealth());
    m_controllers.emplace_back(makeNodeLifecycle());
    m_controllers.emplace_back(makeComputeDomainController());
    m_controllers.emplace_back(makeClaimController());
    m_agendaIndex = m_controllers.size();
    m_controllers.emplace_back(std::make_unique<Agenda>(m_runInput));
    m_controllers.emplace_back(makeRecordedHealth());
    if (!m_runInput->failures.empty())
        m_controllers.emplace_back(makeRandomFailures(m_runInput->failures, m_runInput->settings.seed));
    m_controllers.emplace_back(makePodAutoscalers());
    m_controllers.emplace_back(makeKueue());
    startSchedulers(true);
    m_controllers.emplace_back(makeWorkloadController());
    m_controllers.emplace_back(makeVolumeController());
    m_controllers.emplace_back(makeDrainer());
    startSchedulers(false);
    if (m_runInput->settings.autoscaling.model == api::Autoscaling::Model::ClusterAutoscaler)
        m_controllers.emplace_back(makeClusterAutoscaler());
    if (m_runInput->settings.autoscaling.model == api::Autoscaling::Model::Karpenter)
        m_controllers.emplace_back(makeKarpenter(m_runInput->settings.seed));
    m_controllers.emplace_back(makeLoadMeter());
}

Simulation::Simulation(const Simulation&) = default;
Simulation::Simulation(Simulation&&) noexcept = default;
Simulation& Simulation::operator=(Simulation&&) noexcept = default;
Simulation::~Simulation() = default;

void Simulation::follow(std::shared_ptr<const RunInput> runInput) {
    m_runInput = std::move(runInput);
    static_cast<Agenda&>(*m_controllers[m_agendaIndex]).follow(m_runInput);
}

void Simulation::inheritFrom(Simulation& other) {
    for (std::size_t i = 0; i < m_controllers.size(); ++i) m_controllers[i]->inheritFrom(*other.m_controllers[i]);
}

Notices Simulation::notices() const {
    Notices all = m_runInput->notices;
    all.insert(all.end(), m_world.notices.begin(), m_world.notices.end());
    std::ranges::move(static_cast<const Agenda&>(*m_controllers[m_agendaIndex]).unsubmitted(), std::back_inserter(all));
    std::ranges::sort(all, {},
                      [](const Notice& notice) { return std::tie(notice.location, notice.object, notice.message); });
    all.erase(std::unique(all.begin(), all.end()), all.end());
    return all;
}

controllers::Tenancy Simulation::tenancy() const {
    controllers::Tenancy tenancy;
    for (const auto& controller : m_controllers) controller->describe(m_world, tenancy);
    return tenancy;
}

std::vector<cluster::WorkloadId> Simulation::holdersOf(const cluster::QuotaShort& shortage) const {
    if (shortage.limit == cluster::QuotaShort::Limit::ResourceQuota)
        return controllers::holdersOfResourceQuota(cluster(), shortage);
    for (const auto& controller : m_controllers)
        if (std::vector<cluster::WorkloadId> holders = controller->holdersOf(m_world, shortage); !holders.empty())
            return holders;
    return {};
}

std::optional<controllers::NoPreemption> Simulation::whyNoPreemption(const controllers::Contest& contest) const {
    for (const auto& controller : m_controllers)
        if (auto found = controller->whyNoPreemption(m_world, contest)) return found;
    return std::nullopt;
}

void Simulation::deliverChanges() {
    for (const controllers::Change& change : m_world.changes) {
        for (const auto& controller : m_controllers) controller->observe(m_world, change);
        m_meter.observe(m_world, change);
        if (!m_world.settings.isUnread) m_auditor.observe(m_world, change);
    }
    m_world.changes.clear();
}

void Simulation::moveClockTo(Time time) {
    assert(time >= m_world.now);
    if (std::exchange(m_world.now, time) != time) m_stepsBeforeNow = m_steps;
}

void Simulation::haltIfOutOfHand() {
    // What has ended takes memory too. Its limit grows with the work that comes in, so that only a loop reaches it.
    const auto submitted = static_cast<std::size_t>(m_world.submissions);
    const std::size_t mostEnded = kMostPods + 50 * submitted, mostEvents = 5 * mostEnded;
    // Far more than any instant needs. Past it, components are undoing each other's work, and time would never move.
    const cluster::Cluster& state = m_world.cluster;
    const auto mostSteps =
        static_cast<std::int64_t>(10'000 + 500 * (state.pods().size() + state.nodes().size() +
                                                  state.workloads().size() + m_runInput->agenda.size()));
    if (m_halted) return;
    std::string cause;
    if (state.livePods().size() > kMostPods)
        cause = fmt::format("on reaching the limit of {} pods", kMostPods);
    else if (state.pods().size() - state.livePods().size() > mostEnded)
        cause = fmt::format("on reaching the limit of {} ended pods", mostEnded);
    else if (m_world.history.events.size() > mostEvents)
        cause = fmt::format("on reaching the limit of {} events", mostEvents);
    else if (m_steps - m_stepsBeforeNow > mostSteps)
        cause = "where the cluster never came to rest";
    m_halted = !cause.empty();
    if (!m_halted) return;
    m_world.notice(
        {.message = fmt::format("the run was stopped at {}, {}", formatDuration(now()), cause), .leavesWorkOut = true});
}

bool Simulation::step() {
    const Editing editing;
    haltIfOutOfHand();
    const auto acts = [this](const auto& controller) { return controller->act(m_world); };
    const auto settles = [this](const auto& controller) { return controller->settle(m_world); };
    if (m_halted || (std::ranges::none_of(m_controllers, acts) && std::ranges::none_of(m_controllers, settles))) {
        assert(holdsInvariants(m_world.cluster));
        m_meter.sample(m_world);
        if (!m_world.settings.isUnread)
            m_auditor.sample(m_world, [this](cluster::PodId pod) {
                for (const auto& controller : m_controllers) controller->reword(m_world, pod);
            });
        return false;
    }
    deliverChanges();
    ++m_steps;
    return true;
}

void Simulation::reword() {
    const Editing editing;
    for (const auto& controller : m_controllers) controller->reword(m_world, {});
    assert(m_world.changes.empty());
}

void Simulation::runInstants(Time limit) {
    for (;; moveClockTo(nextWake())) {
        while (step()) {
        }
        if (nextWake() > limit) return reword();
    }
}

void Simulation::finishInstant() {
    runInstants(now() - Duration{1});
}

Time Simulation::nextWake() const {
    Time next = kNever;
    for (const auto& controller : m_controllers) next = std::min(next, controller->nextWake());
    if (next < kNever || m_runInput->until)
        for (const auto& controller : m_controllers) next = std::min(next, controller->nextChore());
    return m_halted ? kNever : next;
}

void Simulation::runTo(Time time) {
    runInstants(time);
    moveClockTo(std::max(time, now()));
}

void Simulation::runToEnd() {
    if (m_runInput->until) return runTo(*m_runInput->until);
    runInstants(kLongestOpenRun);
    if (nextWake() == kNever) return;
    moveClockTo(kLongestOpenRun);
    m_world.notice(unsettledNotice());
}

} // namespace stowage::simulation
