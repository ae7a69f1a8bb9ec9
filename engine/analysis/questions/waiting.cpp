#include "engine/analysis/questions/waiting.hpp"

#include "engine/analysis/chain/waiter.hpp"
#include "engine/analysis/questions/in_the_way.hpp"
#include "engine/analysis/questions/what_if.hpp"
#include "engine/analysis/reports/tenancy_report.hpp"
#include "engine/cluster/group_tree.hpp"
#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/scheduler.hpp"
#include "engine/core/text.hpp"
#include "engine/placement/attempt.hpp"
#include "engine/placement/filters/node_fit.hpp"
#include "engine/simulation/frame_builder.hpp"
#include "engine/simulation/obstacles.hpp"

#include <algorithm>

#include <fmt/ranges.h>

namespace stowage::analysis {
namespace {

/// The steps of the funnel. That of extended resources is labelled with what the pod asks for.
enum StageIndex : std::uint8_t { kSelector, kCompute, kExtended, kVolumes, kNeighbours, kDevices, kCards, kPassed };
constexpr const char* kStageLabels[] = {
    "Selector and taints",   "CPU, memory and ports",       "", "Volumes", "Spread and pod affinity",
    "Free, healthy devices", "GPUs with room for its share"};

StageIndex stageOf(const cluster::Rejection& rejection) {
    switch (rejection.stage()) {
    case cluster::Stage::Rules: return kSelector;
    case cluster::Stage::Resources: return api::isExtendedResource(rejection.subject) ? kExtended : kCompute;
    case cluster::Stage::Volumes: return kVolumes;
    case cluster::Stage::Neighbours: return kNeighbours;
    case cluster::Stage::Cards: return kCards;
    case cluster::Stage::Devices: break;
    }
    return kDevices;
}

/// Every server's answer for one pod.
struct ServerAnswers {
    std::vector<ServerAnswer> servers;
    std::vector<FunnelStep> funnel;
    std::optional<placement::Refusal> refusal;
};

std::vector<FunnelStep> funnelOf(const placement::Attempt& attempt, const std::array<int, kPassed + 1>& stoppedAt,
                                 int servers) {
    std::vector<std::string> extended;
    for (const auto& [resource, amount] : attempt.question().shape().requests)
        if (api::isExtendedResource(resource) && !placement::isIgnored(attempt.question().profile, resource))
            extended.push_back(fmt::format("{} {}", amount, resource));
    // Where DRA serves a resource, it is the step of devices that turns servers away.
    const bool countsExtended = extended.size() > attempt.claims().servedByDra().size();
    const bool isAsked[] = {true,
                            true,
                            countsExtended,
                            false,
                            false,
                            attempt.claims().applies(),
                            !attempt.question().shape().cards.asks.empty()};
    if (extended.empty()) extended.emplace_back("Room on a GPU");

    std::vector<FunnelStep> funnel{{"All servers", servers}};
    for (int stage = 0; stage < kPassed; ++stage) {
        servers -= stoppedAt[stage];
        if (isAsked[stage] || stoppedAt[stage] > 0)
            funnel.push_back(
                {stage == kExtended ? fmt::format("{}", fmt::join(extended, ", ")) : kStageLabels[stage], servers});
    }
    return funnel;
}

ServerAnswers askServers(const controllers::World& world, cluster::Cluster& cluster, cluster::PodId pod) {
    placement::Kernel kernel;
    placement::Attempt attempt(kernel, cluster, pod, rulesFor(world, cluster[pod]));
    ServerAnswers result{.refusal = attempt.refusal()};
    std::array<int, kPassed + 1> stoppedAt{};
    for (const cluster::Node* node : simulation::serversOf(cluster)) {
        const cluster::Verdict* verdict = result.refusal ? nullptr : attempt.filter(node->id);
        std::vector<std::string> reasons;
        StageIndex stage = kPassed;
        for (const cluster::Rejection& rejection : verdict ? *verdict : cluster::Verdict()) {
            reasons.push_back(describe(rejection));
            stage = std::min(stage, stageOf(rejection));
        }
        ++stoppedAt[stage];
        const std::string why = result.refusal ? result.refusal->plainly()
                                : verdict      ? fmt::format("{} {}", node->name, fmt::join(reasons, ", and "))
                                               : "";
        result.servers.push_back({node->name, why.empty(), why});
    }
    if (!result.refusal) result.funnel = funnelOf(attempt, stoppedAt, static_cast<int>(result.servers.size()));
    return result;
}

/// Gives the servers that do not fit, nearest first.
std::vector<Prospect> addBlockers(WaitingStory& story, const controllers::World& world, cluster::Cluster& cluster,
                                  cluster::PodId pod) {
    constexpr std::size_t kMostMisses = 3;
    BlockerSurvey survey(world, cluster, pod);
    if (survey.attempt().refusal()) return {};
    std::vector<Prospect> blocked;
    for (ServerAnswer& answer : story.servers) {
        if (answer.fits) continue;
        const Prospect& prospect = blocked.emplace_back(survey.prospectOf(cluster.findNode(answer.server)));
        for (const cluster::Rejection& rejection : prospect.blockers) answer.blockers.push_back(describe(rejection));
    }
    sortByDistance(blocked);
    // One that is a whole rule further off than the nearest is no near miss.
    for (const Prospect& prospect : std::span(blocked).first(std::min(blocked.size(), kMostMisses)))
        if (prospect.distance < blocked.front().distance + kRuleDistance)
            story.nearestMisses.push_back({cluster[prospect.node].name, describeMiss(cluster, pod, prospect)});
    return blocked;
}

/// Gives the servers that do not fit, nearest first, if those are all, or too many for its gang.
std::vector<Prospect> addServers(WaitingStory& story, const controllers::World& world, cluster::PodId pod) {
    const cluster::Cluster& cluster = world.cluster;
    if (!pod || cluster[pod].phase != api::Phase::Pending || cluster[pod].node ||
        !controllers::hasAllItsClaims(cluster[pod]))
        return {};
    cluster::Cluster scratch = cluster;
    ServerAnswers answers = askServers(world, scratch, pod);
    story.funnel = std::move(answers.funnel);
    story.servers = std::move(answers.servers);
    if (const cluster::GroupId id = cluster[pod].group;
        id && cluster[id].object && story.waitingOn == cluster::WaitingOn::Gang && !story.funnel.empty()) {
        const std::string_view level = cluster[id].object->policy.topologyKey.view();
        const std::string pods = countOf(quorumOf(cluster, cluster[id]), "pod");
        story.funnel.push_back({level.empty() ? fmt::format("Its whole gang ({})", pods)
                                              : fmt::format("{} in one {}", pods, level.substr(level.rfind('/') + 1)),
                                0});
    } else if (id && cluster[id].object && !cluster[id].object->policy.topologyKey.empty() && !story.funnel.empty() &&
               story.funnel.back().servers > 0 && !cluster[id].domain.empty()) {
        story.funnel.push_back({fmt::format("With its group, in {}", cluster[id].domain), 0});
    }
    std::vector<Prospect> blocked = addBlockers(story, world, scratch, pod);
    if (blocked.size() < story.servers.size() && story.waitingOn == cluster::WaitingOn::Scheduler) blocked.clear();
    return blocked;
}

bool isNodeOnOrderFor(const controllers::World& world, cluster::PodId pod) {
    using Fate = controllers::ScalingLook::Fate;
    if (!world.lastLook || !world.lastLook->pods.contains(pod)) return false;
    const auto& [fate, node] = world.lastLook->pods.at(pod);
    return fate == Fate::Bought || (fate == Fate::Fits && !world.cluster.findNode(node));
}

/// The sentences that follow the cause.
std::string describeCircumstances(const simulation::Simulation& simulation, const simulation::Assessment& assessment) {
    const cluster::Cluster& cluster = simulation.cluster();
    std::string summary;
    if (assessment.why->waitingOn == cluster::WaitingOn::Device)
        summary += " It keeps all that it holds, and does no work until that is repaired or the pod is deleted.";
    const int free = countGpus(cluster).free;
    if (assessment.waitingPod && cluster[assessment.waitingPod].phase == api::Phase::Pending &&
        wantsGpus(cluster, cluster[assessment.waitingPod]))
        summary += free == 0 ? " No whole GPU is free."
                             : fmt::format(" {} free in the cluster as a whole.",
                                           countOf(free, "GPU") + (free == 1 ? " is" : " are"));
    if (isNodeOnOrderFor(simulation.world(), assessment.waitingPod)) summary += " A server is on order for it.";
    if (assessment.runningPods > 0 && assessment.wantedPods > assessment.runningPods)
        summary += fmt::format(" {} of its {} pods {}.", assessment.runningPods, assessment.wantedPods,
                               assessment.runningPods == 1 ? "runs" : "run");
    return summary;
}

} // namespace

std::optional<WaitingStory> explainWaiting(const simulation::Simulation& simulation, const api::ObjectKey& key) {
    const cluster::Cluster& cluster = simulation.cluster();
    const std::optional<simulation::Assessment> waiting = assessIfWaiting(cluster, key);
    if (!waiting) return std::nullopt;
    simulation::Assessment assessment = *waiting;
    assessment.why = simulation::Obstacles(simulation.world()).behind(assessment);

    const cluster::WorkloadId root = findRoot(cluster, key);
    WaitingStory story{.message = assessment.why->message, .waitingOn = assessment.why->waitingOn};
    if (assessment.why->reading) story.readFor = assessment.why->reading->scheduler;
    const std::vector<Prospect> servers = addServers(story, simulation.world(), assessment.waitingPod);
    if (assessment.why->as<cluster::NoDeviceMatches>()) story.nearestMisses.clear();
    story.inTheWay = findInTheWay(simulation, assessment, servers);
    if (assessment.why->as<cluster::TooFewDevices>() && !story.funnel.empty())
        story.funnel.back().label = "A device for each pod's claim";
    story.chain = followChain(Waiter(simulation, root, assessment, servers), story.inTheWay);
    story.summary = summaryOf(story.chain) + describeCircumstances(simulation, assessment);
    if (cluster.release().has(api::Gate::UnschedulableJobCache))
        story.summary += describeCaching(simulation.tenancy(), cluster[root].object->key);
    return story;
}

std::string BlockedServers::title() const {
    constexpr std::size_t kMostNamed = 2;
    if (servers.size() <= kMostNamed + 1) return fmt::to_string(fmt::join(servers, ", "));
    return fmt::format("{} and {} more", fmt::join(std::span(servers).first(kMostNamed), ", "),
                       servers.size() - kMostNamed);
}

std::vector<BlockedServers> groupByBlockers(const std::vector<ServerAnswer>& servers) {
    std::vector<BlockedServers> groups;
    std::map<std::vector<std::string>, std::size_t> places;
    for (const ServerAnswer& answer : servers) {
        if (answer.blockers.empty()) continue;
        const auto [place, isNew] = places.emplace(answer.blockers, groups.size());
        if (isNew) groups.push_back({{}, answer.blockers});
        groups[place->second].servers.push_back(answer.server);
    }
    std::ranges::stable_sort(groups, {}, [](const BlockedServers& group) {
        return std::pair(group.blockers.size(), -std::ssize(group.servers));
    });
    return groups;
}

std::vector<WaitingLine> listWaiting(const simulation::Simulation& simulation) {
    std::vector<WaitingLine> lines;
    simulation::Obstacles obstacles(simulation.world());
    for (const cluster::Workload& workload : simulation.cluster().workloads()) {
        if (workload.owner) continue;
        const simulation::Assessment assessment = simulation::assess(simulation.cluster(), workload.id);
        if (assessment.state == cluster::WorkloadState::Waiting)
            lines.push_back({workload.object->key, obstacles.behind(assessment)});
    }
    return lines;
}

DropPreview previewDrop(const simulation::Simulation& simulation, const manifest::Document& dropped) {
    WhatIf whatIf(simulation, dropped);
    cluster::Cluster& cluster = whatIf.cluster();
    const cluster::PodId pod = whatIf.firstNewPod();
    if (!pod) return {.summary = whatIf.firstObstacle().value_or("It makes no pods")};
    if (!controllers::hasAllItsClaims(cluster[pod]))
        return {.summary = cluster[pod].why ? cluster[pod].why->plainly() : "One of its claims cannot be made"};

    ServerAnswers answers = askServers(whatIf.world(), cluster, pod);
    const auto fitting = std::ranges::count(answers.servers, true, &ServerAnswer::fits);
    std::string summary =
        answers.refusal ? answers.refusal->plainly()
        : fitting == 0  ? "No server has room for a pod now, so it would wait or preempt"
                        : fmt::format("{} of {} {} room for a pod", fitting,
                                      countOf(std::ssize(answers.servers), "server"), fitting == 1 ? "has" : "have");
    return {std::move(answers.servers), std::move(summary)};
}

} // namespace stowage::analysis
