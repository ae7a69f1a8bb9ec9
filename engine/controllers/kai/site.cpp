#include "engine/controllers/kai/site.hpp"

#include "engine/controllers/api_server/pods.hpp"
#include "engine/core/hash.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace stowage::controllers::kai {
namespace {

std::optional<std::int64_t> labelledCardMemory(const cluster::Node& node) {
    static const Name kLabel("nvidia.com/gpu.memory");
    constexpr std::int64_t kMebi = 1 << 20;
    const std::optional<std::int64_t> written = parseInteger(node.labels().valueOf(kLabel).view());
    if (!written) return std::nullopt;
    // Some labellers give bytes.
    return std::max(Site::kUnknownCard, *written < kMebi ? *written : *written / kMebi);
}

Site::Mig migOf(const cluster::Node& node, const Load& allocatable) {
    static const Name kEnabled("node-role.kubernetes.io/mig-enabled"), kStrategy("nvidia.com/mig.strategy");
    const Name* label = node.labels().find(kEnabled);
    if (label ? *label != "true"
              : std::ranges::none_of(allocatable.others, [](const auto& each) { return isMigResource(each.first); }))
        return Site::Mig::Off;
    const Name strategy = node.labels().valueOf(kStrategy);
    return strategy == "single" ? Site::Mig::Single : strategy == "mixed" ? Site::Mig::Mixed : Site::Mig::On;
}

Site emptySite(const cluster::Cluster& cluster, const cluster::Node& node) {
    static const Name kCount("nvidia.com/gpu.count");
    Site site{.node = node.id,
              .name = node.name,
              .stamp = cluster.stamp(node.id),
              .allocatable = loadOf(node.allocatable),
              .cardMemory = cardMemoryOf(node),
              .isReady = node.ready && !node.cordoned,
              .knowsCardMemory = labelledCardMemory(node).has_value()};
    for (const cluster::PoolId id : node.pools) {
        const cluster::Pool& pool = cluster.inventory().pools().peek(id);
        if (!pool.offering || pool.offering->offers.empty() || !namesGpus(pool.driver)) continue;
        site.allocatable[kGpu] += static_cast<double>(pool.offering->offers.size()) * kOneGpu;
        site.hasDraGpus = true;
    }
    const std::optional<std::int64_t> count = parseInteger(node.labels().valueOf(kCount).view());
    site.gpusByLabel = count ? static_cast<double>(*count) * kOneGpu : site.allocatable[kGpu];
    site.mig = migOf(node, site.allocatable);
    site.idle = site.later = site.allocatable;
    if (site.isReady) site.offered = site.allocatable.quantities();
    return site;
}

} // namespace

void Site::take(const Demand& demand, const Seat& seat, int sign) {
    const bool holdsNow = seat.status != Status::Pipelined, holdsLater = isActive(seat.status);
    for (const auto& [room, holds] : {std::pair(&idle, holdsNow), std::pair(&later, holdsLater)}) {
        if (!holds) continue;
        room->add(demand.load, -sign);
        (*room)[kGpu] -= sign * seat.namedGpus;
        // What a node does not have at all is not overdrawn.
        if (allocatable[kGpu] == 0) (*room)[kGpu] = 0;
    }
    if (!holdsNow) pipelinedGpus += sign * (demand.load[kGpu] + seat.namedGpus);
    if (!demand.fraction) return;
    for (const CardId id : seat.cards) {
        auto card = std::ranges::find(cards, id, &Card::id);
        if (card == cards.end()) card = cards.insert(card, {id});
        const Card former = *card;
        (!holdsLater ? card->releasing
         : holdsNow  ? card->running
                     : card->pipelined) += sign * std::max<std::int64_t>(1, demand.fraction->memoryOn(cardMemory));
        idle[kGpu] += kOneGpu * ((former.heldNow() > 0 ? 1 : 0) - (card->heldNow() > 0 ? 1 : 0));
        later[kGpu] += kOneGpu * ((former.heldLater() > 0 ? 1 : 0) - (card->heldLater() > 0 ? 1 : 0));
        if (card->label.empty() && card->heldNow() + card->pipelined == 0) cards.erase(card);
    }
}

int Site::gpusFor(const api::kai::Fraction& fraction, const Load& room) const {
    const std::int64_t memory = fraction.memoryOn(cardMemory);
    if (memory > cardMemory) return 0;
    return std::max(0, static_cast<int>(room[kGpu] / kOneGpu)) +
           static_cast<int>(std::ranges::count_if(cards, [&](const Card& card) { return hasRoomOn(card, memory); }));
}

bool Site::hasRoom(const Demand& demand, const Load& load, const Load& room) const {
    if (!demand.fraction) return load.isWithin(room);
    return load.isWithinButForGpus(room) && gpusFor(*demand.fraction, room) >= demand.fraction->devices;
}

double Site::spareGpus() const {
    double spare = mig == Mig::Off ? later[kGpu] : later.quantities()[kGpu];
    for (const Card& card : cards)
        if (card.heldLater() > 0)
            spare += kOneGpu - std::round(api::kai::Fraction{.memory = card.heldLater()}.shareOn(cardMemory) * kOneGpu);
    return spare;
}

Site::Choice Site::chooseCards(const api::kai::Fraction& fraction, bool spreads, std::uint64_t seed) const {
    const std::int64_t memory = fraction.memoryOn(cardMemory);
    const auto wanted = static_cast<std::size_t>(fraction.devices);
    std::vector<const Card*> shared;
    for (const Card& card : cards)
        if (hasRoomOn(card, memory)) shared.push_back(&card);
    std::ranges::stable_sort(
        shared, {}, [spreads](const Card* card) { return (card->heldNow() + card->pipelined) * (spreads ? 1 : -1); });

    Choice choice;
    const auto takeWhole = [&] {
        for (double taken = kOneGpu; taken <= later[kGpu] && choice.cards.size() < wanted; taken += kOneGpu) {
            choice.cards.push_back(mixHash(seed, choice.cards.size()));
            choice.mustWait |= taken > idle[kGpu];
        }
    };
    if (spreads) takeWhole();
    for (const Card* card : shared) {
        if (choice.cards.size() == wanted) break;
        choice.cards.push_back(card->id);
        choice.mustWait |= card->heldNow() == 0 || card->heldNow() + memory > cardMemory;
    }
    if (!spreads) takeWhole();
    return choice;
}

Name Site::labelOf(CardId id) const {
    const auto card = std::ranges::find(cards, id, &Card::id);
    return card != cards.end() && !card->label.empty() ? card->label : Name(fmt::format("{:016x}", id));
}

Name Site::mismatchWith(const Demand& demand) const {
    static const Name kOnDra("fractional/shared GPU pods are not yet supported on DRA-only nodes"),
        kNoMig("MIG job cannot be scheduled on non-MIG node"),
        kSingle("only whole gpu jobs can run on a node with MigStrategy='single'"),
        kMixed("non MIG jobs cant run on a node with MigStrategy='mixed'");
    if (!demand.wantsGpus()) return {};
    if (hasDraGpus && demand.fraction) return kOnDra;
    if (mig == Mig::Off && demand.wantsMig) return kNoMig;
    if (mig == Mig::Single && (demand.fraction || demand.wantsMig)) return kSingle;
    return mig == Mig::Mixed && !demand.wantsMig ? kMixed : Name();
}

std::vector<Name> cardLabelsOf(const cluster::Pod& pod) {
    std::vector<Name> found;
    for (const auto& [key, value] : pod.labels)
        if ((key == api::kai::kGpuGroupLabel || key.view().starts_with("runai-gpu-group/")) &&
            std::ranges::count(found, value) == 0)
            found.push_back(value);
    return found;
}

std::int64_t cardMemoryOf(const cluster::Node& node) {
    return labelledCardMemory(node).value_or(Site::kUnknownCard);
}

Seat seatOnNode(const cluster::Cluster& cluster, const cluster::Pod& pod, const Demand& demand) {
    Seat seat{.status = pod.terminating ? Status::Releasing : Status::Running,
              .node = pod.node,
              .charge = demand.chargeOn(demand.fraction ? cardMemoryOf(cluster.nodes().peek(pod.node)) : 0)};
    for (std::size_t i = 0; demand.namedGpus > 0 && i < pod.claims.size(); ++i) {
        if (!pod.claims[i] || pod.spec->claims[i].claim.empty()) continue;
        const cluster::Claim& claim = cluster.claims().peek(pod.claims[i]);
        if (!claim.users.empty() && claim.users.front() == pod.id) seat.namedGpus += gpusOfClaim(*claim.spec);
    }
    if (demand.fraction)
        for (const Name label : cardLabelsOf(pod)) seat.cards.push_back(label.hash());
    return seat;
}

Site readSite(const cluster::Cluster& cluster, const cluster::Node& node, cluster::PodId unseen) {
    Site site = emptySite(cluster, node);
    std::vector<const cluster::Pod*> reservations, unlabelled;
    for (const cluster::PodId id : node.pods) {
        const cluster::Pod& pod = cluster.pods().peek(id);
        if (api::kai::isReservation(pod.labels)) {
            reservations.push_back(&pod);
            continue;
        }
        const auto leaves = [&cluster](cluster::PodId user) { return cluster.pods().peek(user).terminating; };
        if (pod.terminating)
            for (const cluster::ClaimId claim : claimsOf(pod))
                if (std::ranges::all_of(cluster.claims().peek(claim).users, leaves))
                    site.leavingClaims.push_back(claim);
        const Demand demand = demandOf(cluster, pod);
        const Seat seat = seatOnNode(cluster, pod, demand);
        if (demand.fraction && seat.cards.empty()) {
            if (!unseen || id < unseen) unlabelled.push_back(&pod);
            continue;
        }
        site.take(demand, seat, 1);
        if (demand.fraction)
            for (const Name label : cardLabelsOf(pod))
                std::ranges::find(site.cards, label.hash(), &Site::Card::id)->label = label;
        if (site.isReady && !api::kai::isItsName(pod.shape->schedulerName)) site.offered.add(seat.charge, -1);
    }
    for (const cluster::Pod* pod : reservations) {
        Demand demand = demandOf(cluster, *pod);
        // Its GPU counts with those that share it. If the input lacks them, it is taken all the same.
        if (std::ranges::count(site.cards, pod->labels.valueOf(api::kai::kGpuGroupLabel), &Site::Card::label) > 0)
            demand.load[kGpu] = 0;
        site.take(demand, seatOnNode(cluster, *pod, demand), 1);
    }
    for (const cluster::Pod* pod : unlabelled) {
        const Demand demand = demandOf(cluster, *pod);
        Seat seat = seatOnNode(cluster, *pod, demand);
        if (demand.fraction) seat.cards = site.chooseCards(*demand.fraction, false, pod->id.index).cards;
        site.take(demand, seat, 1);
    }
    return site;
}

} // namespace stowage::controllers::kai
