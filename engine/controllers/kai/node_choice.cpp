#include "engine/controllers/kai/node_choice.hpp"

#include "engine/core/hash.hpp"
#include "engine/placement/scores/neighbour_scores.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace stowage::controllers::kai {
namespace {

// Each outweighs all that follow it.
constexpr double kNominated = 1e7, kPerAffinityWeight = 1e6, kSharesAGpu = 1e4, kStartsAtOnce = 1e3,
                 kLeavesGpusAlone = 10, kFullest = 9;

bool refuse(Failure::OfPod* reasons, const auto& words) {
    if (reasons) reasons->count(Name(words()));
    return false;
}

std::string wordsOfFilter(const cluster::Rejection& rejection, const cluster::Pod& pod, Name node) {
    if (rejection.cause == cluster::Cause::ClaimElsewhere)
        return fmt::format("claim {}/{} node selector does not match node {}", pod.ns, rejection.subject, node);
    if (rejection.stage() == cluster::Stage::Devices && rejection.cause != cluster::Cause::Error)
        return fmt::format("cannot allocate all DRA claims on node {}", node);
    return upstreamReason(rejection);
}

} // namespace

NodeChoice::NodeChoice(Cycle& cycle, const Job& job, const Task& task, placement::Attempt& attempt, const Sites& sites,
                       const std::vector<double>* scores)
    : m_cycle(cycle), m_room(cycle.shard.room), m_job(job), m_task(task), m_ask(*task.ask), m_attempt(attempt),
      m_sites(sites), m_scores(scores), m_load(m_ask.load), m_packedBy(m_ask.wantsGpus() ? kGpu : kCpu),
      m_spreads(m_packedBy == kGpu ? cycle.shard.settings->spreadsGpus : cycle.shard.settings->spreadsCpus) {
    // Until the next cycle, a shared claim counts once more even if the node has it already.
    m_load[kGpu] += m_ask.namedGpus;
    if (!m_spreads) findRange();
    if (m_ask.isEntangled || !cycle.cluster().podsWithAffinity().empty()) weighNeighbours();
}

void NodeChoice::findRange() {
    if (m_packedBy == kGpu && &m_sites == &m_room.all() && !m_cycle.isPlain()) {
        std::tie(m_leastFree, m_mostFree) = m_room.rangeOfFreeGpus();
        m_mostFree = std::max(0.0, m_mostFree);
        return;
    }
    for (const int at : m_sites) {
        const Site& site = m_room[at];
        if (site.allocatable[m_packedBy] == 0) continue;
        m_leastFree = std::min(m_leastFree, site.later[m_packedBy]);
        m_mostFree = std::max(m_mostFree, site.later[m_packedBy]);
    }
}

void NodeChoice::weighNeighbours() {
    std::vector<cluster::NodeId> nodes(m_sites.size());
    std::ranges::transform(m_sites, nodes.begin(), [this](int site) { return m_room[site].node; });
    const std::vector<std::int64_t> sums = weighPodAffinity(m_attempt.question(), m_cycle.kernel.census(), nodes);
    if (sums.empty()) return;
    m_wasPersonal = true;
    m_affinity.resize(m_room.all().size());
    for (std::size_t i = 0; i < sums.size(); ++i) m_affinity[m_sites[i]] = static_cast<double>(sums[i]);
}

double NodeChoice::packingOf(const Site& site) const {
    const double free = site.later[m_packedBy];
    if (m_spreads) {
        const double all = m_packedBy == kGpu ? site.gpusByLabel : site.allocatable[kCpu];
        return all == 0 ? 0 : free / all;
    }
    if (site.allocatable[m_packedBy] == 0 || m_mostFree == 0) return 0;
    return m_leastFree == m_mostFree ? kFullest : kFullest * (1 - (free - m_leastFree) / (m_mostFree - m_leastFree));
}

std::optional<double> NodeChoice::scoreOf(int at) const {
    if (m_scores && (*m_scores)[at] < 0) return std::nullopt;
    const Site& site = m_room[at];
    double score = packingOf(site) + (startsAtOnce(site) ? kStartsAtOnce : 0) + (m_scores ? (*m_scores)[at] : 0);
    if (m_packedBy == kCpu && site.allocatable[kGpu] == 0 && site.mig == Site::Mig::Off) score += kLeavesGpusAlone;
    if (!m_affinity.empty()) score += kPerAffinityWeight * m_affinity[at];
    if (m_attempt.question().pod.nominated == site.node) score += kNominated;
    if (site.cards.empty() || m_cycle.shard.settings->spreadsGpus) return score;
    // A pod that wants none of a GPU has room on a shared one too, so it is drawn there as well.
    const std::int64_t memory = m_ask.fraction                         ? m_ask.fraction->memoryOn(site.cardMemory)
                                : m_ask.load[kGpu] > m_ask.claimedGpus ? site.cardMemory
                                                                       : 0;
    const auto hasRoom = [&](const Site::Card& card) { return site.hasRoomOn(card, memory); };
    return score + (std::ranges::any_of(site.cards, hasRoom) ? kSharesAGpu : 0);
}

bool NodeChoice::passesAsFraction(const Site& site, const api::kai::Fraction& fraction, Failure::OfPod* reasons) {
    const Queues& queues = m_cycle.shard.queues;
    Quantities charge = m_ask.load.quantities();
    const api::kai::Fraction inMemory{.memory = std::max<std::int64_t>(1, fraction.memoryOn(site.cardMemory))};
    charge[kGpu] = std::round(inMemory.shareOn(site.cardMemory) * kOneGpu) * fraction.devices;
    if (const std::optional<Excess> excess = queues.excessOf(m_job.queue, charge, m_job.isPreemptible)) {
        if (reasons) m_shortage = shortageOf(queues, *excess, charge);
        return refuse(reasons, [&] {
            return fmt::format("node does not have enough capacity. Reason: {}, Details: {}", reasonOf(*excess),
                               messageOf(queues, *excess, charge, charge[kGpu] / kOneGpu));
        });
    }
    if (fraction.memory > 0 && !site.knowsCardMemory)
        return refuse(reasons, [&] {
            return fmt::format("node is not a gpu node or the gpu memory count on the node was not synced yet, "
                               "task: <{}>, node: <{}>",
                               Failure::kPod, site.name);
        });
    // KAI keeps a place for a reservation pod, even where the GPU has one already.
    return site.later[kPods] >= 2 || refuse(reasons, [] { return "node(s) pod number exceeded"; });
}

bool NodeChoice::passes(const Site& site, Failure::OfPod* reasons) {
    if (const Name mismatch = site.mismatchWith(m_ask); !mismatch.empty())
        return refuse(reasons, [mismatch] { return mismatch; });
    if (m_ask.fraction && !passesAsFraction(site, *m_ask.fraction, reasons)) return false;
    if (!site.isReady) {
        const cluster::Node& node = m_cycle.cluster().nodes().peek(site.node);
        if (node.cordoned) refuse(reasons, [] { return "node is unschedulable"; });
        if (!node.ready) refuse(reasons, [] { return "node has NotReady condition"; });
        return false;
    }
    const cluster::Verdict* verdict = m_attempt.filter(site.node);
    if (!verdict) return true;
    const cluster::Rejection& first = verdict->front();
    m_wasPersonal |= first.stage() != cluster::Stage::Rules && first.stage() != cluster::Stage::Resources &&
                     first.cause != cluster::Cause::DevicesUnavailable;
    m_wasPersonal |= m_ask.namedGpus > 0 || m_attempt.claims().usesAllocatedClaims();
    for (const cluster::Rejection& rejection : *verdict)
        refuse(reasons, [&] { return wordsOfFilter(rejection, m_attempt.question().pod, site.name); });
    return false;
}

Seat NodeChoice::seatOn(const Site& site) const {
    Seat seat{.status = startsAtOnce(site) ? Status::Running : Status::Pipelined,
              .node = site.node,
              .charge = m_ask.chargeOn(site.cardMemory),
              .namedGpus = m_ask.namedGpus};
    if (!m_ask.fraction) return seat;
    const std::uint64_t seed = mixHash(m_task.pod().index, m_task.seat.cards.empty() ? 0 : m_task.seat.cards[0]);
    Site::Choice choice = site.chooseCards(*m_ask.fraction, m_spreads, seed);
    seat.cards = std::move(choice.cards);
    if (choice.mustWait) seat.status = Status::Pipelined;
    return seat;
}

std::optional<Seat> NodeChoice::best() {
    std::vector<std::pair<double, int>> roomy;
    const auto consider = [&](int site) {
        if (!m_room[site].hasRoom(m_ask, m_load, m_room[site].later)) return;
        if (const std::optional<double> score = scoreOf(site)) roomy.emplace_back(-*score, site);
    };
    if (const auto& open = m_room.withSpareGpus();
        (m_load[kGpu] > 0 || m_ask.fraction) && &m_sites == &m_room.all() && !m_cycle.isPlain()) {
        for (std::size_t site = open.find_first(); site < open.size(); site = open.find_next(site))
            consider(static_cast<int>(site));
    } else {
        std::ranges::for_each(m_sites, consider);
    }
    if (roomy.empty()) return std::nullopt;
    // The first nearly always does.
    std::iter_swap(roomy.begin(), std::ranges::min_element(roomy));
    for (auto next = roomy.begin(); next != roomy.end(); ++next) {
        if (passes(m_room[next->second], nullptr)) return seatOn(m_room[next->second]);
        if (next == roomy.begin()) std::sort(next + 1, roomy.end());
    }
    return std::nullopt;
}

void NodeChoice::explainShortage(const Site& site, Failure::OfPod& reasons) const {
    const auto lackOf = [](std::string_view what) {
        return Name(fmt::format("node(s) didn't have enough resources: {}", what));
    };
    static const std::array kLacks{lackOf("CPU cores"), lackOf("memory"), lackOf("GPUs"), lackOf("pods")};
    static const Name kOfCardMemory = lackOf("GPU memory");
    if (startsAtOnce(site)) return;
    const auto& fraction = m_ask.fraction;
    const bool exceedsCard = fraction && fraction->memory > site.cardMemory;
    // A share by memory has no size in GPUs here, so a node whose GPUs are merely full gives no reason.
    if (fraction && !exceedsCard && m_ask.size.isWithin(site.idle)) return;

    // Nor are the GPUs of claims named.
    reasons.hasSilentNode = true;
    const double gpus = fraction ? m_ask.chargeOn(site.cardMemory)[kGpu] : m_ask.load[kGpu] - m_ask.claimedGpus;
    if (gpus > site.later[kGpu] || gpus > site.idle[kGpu] - site.pipelinedGpus) reasons.count(kLacks[kGpu]);
    if (exceedsCard) reasons.count(kOfCardMemory);
    for (const Dimension i : {kCpu, kMemory, kPods})
        if (m_load[i] > std::min(site.idle[i], site.later[i])) reasons.count(kLacks.at(i));
    for (const auto& [resource, amount] : m_load.others)
        if (amount > std::min(site.idle.others[resource], site.later.others[resource]))
            reasons.count(isMigResource(resource)
                              ? Name(fmt::format("node(s) didn't have enough of mig profile: {}", resource))
                              : lackOf(resource.view()));
}

void NodeChoice::explain(cluster::NodeId chosen, Failure::OfPod& reasons) {
    const int winner = m_room.siteOf(chosen);
    const double best = winner < 0 ? 0 : scoreOf(winner).value_or(0);
    for (const int at : m_sites) {
        if (m_scores && (*m_scores)[at] < 0) continue;
        if (winner >= 0 && std::pair(-scoreOf(at).value_or(0), at) >= std::pair(-best, winner)) continue;
        const Site& site = m_room[at];
        if (site.hasRoom(m_ask, m_load, site.later))
            passes(site, &reasons);
        else
            explainShortage(site, reasons);
    }
}

} // namespace stowage::controllers::kai
