#include "engine/controllers/kai/placer.hpp"

#include "engine/api/names.hpp"
#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/kai/node_choice.hpp"
#include "engine/controllers/kai/rules.hpp"
#include "engine/placement/diagnosis.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace stowage::controllers::kai {
namespace {

std::string spellRequests(const Ask& ask) {
    std::string text = spell(ask.size.quantities()) + ", pods: 1", ofMig;
    for (const auto& [resource, amount] : ask.size.others) {
        if (isMigResource(resource))
            ofMig += fmt::format(", mig {}: {}", resource, amount);
        else if (resource == api::names::kEphemeralStorage)
            text += fmt::format(", {}: {} (GB)", resource, spell(static_cast<double>(amount) / 1e9));
        else
            text += fmt::format(", {}: {}", resource, amount);
    }
    return text + ofMig;
}

/// A claim for GPUs that several pods may use must say which queue pays for it.
std::optional<std::pair<std::string, cluster::Reason>> unlabelledClaimOf(const cluster::Cluster& cluster,
                                                                         const cluster::Pod& pod, Name queue) {
    for (std::size_t i = 0; i < pod.claims.size(); ++i) {
        const cluster::Claim& claim = cluster[pod.claims[i]];
        const Name label = claim.labels.valueOf(api::kai::kQueueLabel);
        if (pod.spec->claims[i].claim.empty() || gpusOfClaim(*claim.spec) == 0 || label == queue) continue;
        const std::string fault =
            label.empty()
                ? fmt::format("but does not have a queue label ({})", api::kai::kQueueLabel)
                : fmt::format("with wrong queue label (expected queue: {}, claim queue label: {})", queue, label);
        return std::pair(fmt::format("pod {} cannot be scheduled: DRA claim {} is a shared GPU claim {}", Failure::kPod,
                                     claim.name, fault),
                         cluster::ClaimOfNoQueue{claim.name, queue});
    }
    return std::nullopt;
}

double exactGpusOf(const Step& step, std::int64_t card) {
    double gpus = 0;
    for (const Task* task : step) {
        gpus += task->ask->chargeOn(0)[kGpu] / kOneGpu;
        if (const auto& fraction = task->ask->fraction; fraction && card > 0)
            gpus += static_cast<double>(fraction->memory) / static_cast<double>(card) * fraction->devices;
    }
    return gpus;
}

std::string unmetCondition(std::string_view predicate, std::string_view why) {
    return fmt::format("Scheduling conditions were not met for pod {}:\n{}: {}.\n", Failure::kPod, predicate, why);
}

} // namespace

Step sortedByPart(Step step) {
    if (!std::ranges::is_sorted(step, {}, &Task::part)) std::ranges::stable_sort(step, {}, &Task::part);
    return step;
}

std::string oversizeOf(const Shard& shard, const Ask& ask) {
    const Load& most = shard.room.largest();
    if (ask.size.isWithin(most)) return {};
    const auto words = [&](std::string_view resource, double amount, std::string_view unit = {}) {
        const std::string_view pool = shard.pool.empty() ? "default" : shard.pool.view();
        return fmt::format("The pod {} requires {}. ", Failure::kPod, spellRequests(ask)) +
               (amount == 0 ? fmt::format("No node in the {} node-pool has {} resources", pool, resource)
                            : fmt::format("Max {} resources available in a single node in the {} node-pool is topped "
                                          "at {}{}",
                                          resource, pool, spell(amount), unit));
    };
    if (ask.size[kGpu] > most[kGpu]) return words("GPU", most[kGpu] / kOneGpu);
    if (ask.size[kCpu] > most[kCpu]) return words("CPU", most[kCpu] / 1000, " cores");
    if (ask.size[kMemory] > most[kMemory]) return words("memory", most[kMemory] / 1e9, " GB");
    for (const auto& [resource, amount] : ask.size.others)
        if (const auto has = static_cast<double>(most.others[resource]);
            most[kPods] > 0 && static_cast<double>(amount) > has)
            return words(resource.view(), resource == api::names::kEphemeralStorage ? has / 1e9 : 0, " GB");
    return words("pods", 0);
}

bool Placer::place(Step step, const Sites& sites) {
    if (step.empty()) return false;
    const Shard& shard = m_cycle.shard;
    const Quantities charge = estimateOf(step, shard.room.largestCard());
    if (const std::optional<Excess> excess = shard.queues.excessOf(m_job.queue, charge, m_job.isPreemptible)) {
        if (!m_failure) return false;
        m_failure->complain(messageOf(shard.queues, *excess, charge, exactGpusOf(step, shard.room.largestCard())), 0,
                            reasonOf(*excess));
        m_failure->blame(cluster::WaitingOn::Quota, shortageOf(shard.queues, *excess, charge));
        return false;
    }
    m_step = sortedByPart(std::move(step));
    m_start = m_statement.mark();
    return placePart(0, m_step, sites, nullptr);
}

bool Placer::placePart(int part, Tasks tasks, const Sites& sites, Scores scores) {
    const std::size_t mark = m_statement.mark();
    if (tasks.empty()) return true;
    if (m_job.tree()[part].placement.topology.empty()) {
        if (placeMembers(part, tasks, sites, scores)) return true;
        m_statement.rollBackTo(mark);
        return false;
    }
    const Domains domains = domainsFor(m_cycle, m_job, part, tasks, sites, m_failure);
    for (const auto& [id, within] : domains.candidates) {
        if (!domains.required.empty()) std::tie(m_level, m_domain) = std::pair(domains.required, id);
        if (placeMembers(part, tasks, within, domains.scores.empty() ? scores : &domains.scores)) return true;
        m_statement.rollBackTo(mark);
    }
    return false;
}

bool Placer::placeMembers(int part, Tasks tasks, const Sites& sites, Scores scores) {
    const Tree& tree = m_job.tree();
    if (!tree[part].isLeaf())
        return std::ranges::all_of(childrenInOrder(tree, m_job.active, part), [&](int child) {
            return placePart(child,
                             {std::ranges::lower_bound(tasks, child, {}, &Task::part),
                              std::ranges::lower_bound(tasks, tree[child].end, {}, &Task::part)},
                             sites, scores);
        });
    const auto first = static_cast<std::size_t>(tasks.data() - m_step.data());
    for (std::size_t i = 0; i < tasks.size(); ++i) {
        if (placeTask(*tasks[i], first + i, sites, scores)) continue;
        m_unplaced = tasks[i]->pod();
        if (m_failure) complainOf(*tasks[i], first + i, i);
        return false;
    }
    return true;
}

bool Placer::isRefused(const Task& task, std::size_t position, const placement::Attempt& attempt) {
    const auto refuse = [&](std::string text, const cluster::Reason& cause) {
        m_wasPersonal = true;
        if (!m_failure) return true;
        m_failure->pods[position].text = std::move(text);
        m_failure->blame(cluster::WaitingOn::Scheduler, cause);
        return true;
    };
    const cluster::Pod& pod = attempt.question().pod;
    if (const std::optional<placement::Refusal>& refusal = attempt.refusal())
        return refuse(refusal->plugin == api::Plugin::DynamicResources
                          ? refusal->message
                          : unmetCondition(toString(refusal->plugin), refusal->message),
                      refusal->cause);
    const auto unlabelled =
        task.ask->namedGpus > 0 ? unlabelledClaimOf(m_cycle.cluster(), pod, m_job.spec->queue) : std::nullopt;
    return unlabelled && refuse(unlabelled->first, unlabelled->second);
}

bool Placer::placeTask(Task& task, std::size_t position, const Sites& sites, Scores scores) {
    if (!task.ask->size.isWithin(m_cycle.shard.room.largest())) {
        if (!m_failure) return false;
        m_failure->pods[position].text = unmetCondition("MaxNodePoolResources", oversizeOf(m_cycle.shard, *task.ask));
        blameNodes(task, m_cycle.shard.room.all());
        return false;
    }
    placement::Attempt attempt(m_cycle.kernel, m_cycle.cluster(), task.pod(), filtersOfCycle());
    if (isRefused(task, position, attempt)) return false;
    NodeChoice choice(m_cycle, m_job, task, attempt, sites, scores);
    std::optional<Seat> seat = choice.best();
    if (!seat && task.ask->isEntangled) seat = seatAfterLeavers(task, sites, scores);
    if (m_failure) {
        Failure::OfPod& reasons = m_failure->pods[position];
        choice.explain(seat ? seat->node : cluster::NodeId(), reasons);
        if (!reasons.wasRefused()) m_failure->pods.erase(position);
        if (const auto& shortage = choice.shortage(); !seat && shortage)
            m_failure->blame(cluster::WaitingOn::Quota, *shortage);
        if (!seat) blameNodes(task, sites);
    }
    m_wasPersonal |= choice.wasPersonal();
    if (!seat) return false;
    if (m_onlyPromises) seat->status = Status::Pipelined;
    m_statement.place(m_job, task, std::move(*seat), attempt);
    return true;
}

std::optional<Seat> Placer::seatAfterLeavers(const Task& task, const Sites& sites, Scores scores) {
    std::vector<cluster::ClaimId> claims;
    for (const int site : sites) std::ranges::copy(m_cycle.shard.room[site].leavingClaims, std::back_inserter(claims));
    if (claims.empty()) return std::nullopt;
    cluster::Transaction trial(m_cycle.cluster());
    for (const cluster::ClaimId claim : claims) trial.allocate(claim, nullptr);
    placement::Attempt attempt(m_cycle.kernel, m_cycle.cluster(), task.pod(), filtersOfCycle());
    std::optional<Seat> seat = NodeChoice(m_cycle, m_job, task, attempt, sites, scores).best();
    if (seat) seat->status = Status::Pipelined;
    return seat;
}

void Placer::blameNodes(const Task& task, const Sites& sites) {
    const auto placed = static_cast<int>(m_statement.mark() - m_start);
    if (placed <= m_failure->placed) return;
    if (placed > 0 && task.ask->size.isWithin(m_cycle.shard.room.largest())) {
        const int had = m_job.activePods() - placed;
        return m_failure->blame(
            cluster::WaitingOn::Gang,
            cluster::GangShort{.fit = had + placed,
                               .quorum = had + static_cast<int>(m_step.size()),
                               .part = m_job.tree().size() > 1 ? m_job.tree()[task.part].name : Name(),
                               .topologyKey = m_level,
                               .domain = Name(m_domain)},
            placed);
    }
    std::vector<cluster::NodeId> nodes(sites.size());
    std::ranges::transform(sites, nodes.begin(), [this](int site) { return m_cycle.shard.room[site].node; });
    placement::Attempt attempt(m_cycle.kernel, m_cycle.cluster(), task.pod(), rulesOutsideCycle());
    const placement::Diagnosis diagnosis = diagnose(attempt, nodes);
    // Where the filters would let it in, the room is promised to another.
    const bool isPromised = !nodes.empty() && !diagnosis.closest && !diagnosis.error && !diagnosis.refusal;
    m_failure->blame(cluster::WaitingOn::Scheduler,
                     isPromised
                         ? cluster::NoNodeFits{{{cluster::Cause::OwnRule, Name("room that KAI has not promised")}}}
                         : diagnosis.cause(),
                     placed);
}

void Placer::complainOf(const Task& task, std::size_t position, std::size_t placedOfPart) {
    const std::string why = m_failure->messageOfPod(position);
    const Tree& tree = m_job.tree();
    const api::kai::SubGroup& own = tree[task.part];
    const bool isGang = std::ranges::any_of(tree, [](const auto& each) { return each.isLeaf() && each.minMember > 1; });
    if (!isGang || m_job.parts[task.part].used() >= own.minMember)
        m_failure->complain(resourcesNotFound(why), position);
    else if (tree.size() == 1)
        m_failure->complain(fmt::format("Resources were found for {} pods while {} are required for gang scheduling. "
                                        "Additional pods cannot be scheduled due to: {}",
                                        placedOfPart, own.minMember, why),
                            position);
    else
        m_failure->complain(
            fmt::format("Resources were found for {} pods from all sub-groups while sub-group {} requires {} pods for "
                        "gang scheduling. Additional pods cannot be scheduled in this sub-group due to: {}",
                        placedOfPart, own.name, own.minMember, why),
            position);
}

} // namespace stowage::controllers::kai
