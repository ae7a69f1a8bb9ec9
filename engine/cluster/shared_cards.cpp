#include "engine/cluster/shared_cards.hpp"

#include "engine/core/text.hpp"

#include <algorithm>
#include <numeric>

namespace stowage::cluster {
namespace {

using ContainerRole = api::Container::Role;
using SharesByRole = std::vector<std::pair<ContainerRole, CardShare>>;

/// `ID,TYPE,MEMORY,CORES:` for each card, and `;` after each container. Empty if one is not among the cards.
SharesByRole recordedByHami(const Pod& pod, const std::vector<topology::SharedCard>& cards) {
    const std::string_view text = pod.annotations.valueOf(topology::hamiSharing().heldAnnotation).view();
    const std::vector<api::Container>& containers = pod.spec->containers;
    // Older releases leave the init containers out.
    const bool listsAll = std::ranges::count(text, ';') >= std::ssize(containers);
    SharesByRole shares;
    for (const std::string_view ofContainer : split(text, ';')) {
        const auto place = static_cast<std::size_t>(std::count(text.data(), ofContainer.data(), ';'));
        const ContainerRole role = listsAll && place < containers.size() ? containers[place].role : ContainerRole::Main;
        for (const std::string_view entry : split(ofContainer, ':')) {
            const std::vector<std::string_view> fields = split(entry, ',');
            // They also write an entry with no card for a container that has none.
            if (entry.starts_with(',')) continue;
            if (fields.size() < 4) return {};
            const auto card =
                std::ranges::find(cards, Name(fields[0].substr(0, fields[0].find('['))), &topology::SharedCard::id);
            const std::int64_t memory = parseInteger(fields[2]).value_or(-1),
                               cores = parseInteger(fields[3]).value_or(-1);
            if (card == cards.end() || memory < 0 || cores < 0) return {};
            shares.emplace_back(
                role, CardShare{static_cast<int>(card - cards.begin()), std::min(memory, topology::kMostCardMemory),
                                static_cast<int>(std::min<std::int64_t>(cores, topology::kCoresOfACard))});
        }
    }
    return shares;
}

/// HAMi frees the shares of init containers once all have ended, which a sidecar never does. Until then a pod has on
/// each card the greater of what one of those has there, and what its main containers have together.
std::vector<CardShare> heldWhileRunning(const SharesByRole& all, const api::PodSpec& pod) {
    std::vector<CardShare> held;
    for (const auto& [role, share] : all)
        if (role == ContainerRole::Main) held.push_back(share);
    if (std::ranges::count(pod.containers, ContainerRole::Sidecar, &api::Container::role) == 0) return held;
    for (const auto& [role, share] : all) {
        if (role == ContainerRole::Main) continue;
        CardShare excess = share;
        for (const CardShare& other : held)
            if (other.card == share.card)
                excess = {share.card, excess.memory - other.memory, excess.cores - other.cores};
        const auto first = std::ranges::find(held, share.card, &CardShare::card);
        if (first == held.end())
            held.push_back(share);
        else
            *first = {share.card, first->memory + std::max<std::int64_t>(0, excess.memory),
                      first->cores + std::max(0, excess.cores)};
    }
    return held;
}

} // namespace

CardBook::CardBook(const topology::ServerLayout& layout) : m_layout(layout) {
    for (const topology::SharedCard& card : layout.sharedCards)
        m_left.push_back({.memory = card.memory, .cores = card.cores, .shares = card.shares});
}

CardBook::CardBook(const Cluster& cluster, const Node& node, PodId next) : CardBook(*cluster[node.host].layout) {
    const Host& host = cluster[node.host];
    m_node = node.name;
    std::vector<bool> isHeldWhole(m_layout.parts.size());
    // Within a transaction a pod may have left its node, or be on another, and still have its units.
    const auto isHeld = [&](const Device& device) {
        return device.pluginHolder && cluster.pods().peek(device.pluginHolder).node == node.id;
    };
    for (std::size_t i = 0; i < host.units.size(); ++i)
        if (m_layout.units[i].card < 0 && isHeld(cluster[host.units[i]])) isHeldWhole[m_layout.units[i].part] = true;
    for (std::size_t i = 0; i < host.units.size(); ++i) {
        const topology::Unit& unit = m_layout.units[i];
        const Device& device = cluster.inventory().devices().peek(host.units[i]);
        if (unit.card < 0) continue;
        m_left[unit.card].isUnhealthy |= device.barred || (device.failedAt && cards()[unit.card].isUnhealthy);
        if (isHeld(device))
            take({unit.card, device.sharedMemory, device.sharedCores});
        else if (device.barred || isHeldWhole[unit.part])
            --m_left[unit.card].shares;
    }
    for (const PodId id : node.pods) {
        if (id == next) break;
        const Pod& pod = cluster.pods().peek(id);
        // HAMi knows nothing of the pods that are only nominated.
        if (pod.shape->extendedRequests.empty() || (pod.nominated && m_layout.sharing->isHami)) continue;
        if (pod.pluginUnits.empty() || cluster[pod.pluginUnits.front()].host != node.host) enter(pod);
    }
}

CardBook CardBook::emptied() const {
    CardBook empty(m_layout);
    for (std::size_t card = 0; card < m_left.size(); ++card) empty.m_left[card].isUnhealthy = m_left[card].isUnhealthy;
    return empty;
}

bool CardBook::hasRoom(const CardShare& share) const {
    const Left& left = m_left[share.card];
    // A share with all the cores has the card to itself.
    const bool isAlone = share.cores < topology::kCoresOfACard || left.users == 0;
    return left.shares > 0 && left.memory >= share.memory && left.cores >= std::max(1, share.cores) && isAlone;
}

void CardBook::take(const CardShare& share) {
    Left& left = m_left[share.card];
    left = {left.memory - share.memory, left.cores - share.cores, left.shares - 1, left.users + 1, left.isUnhealthy};
}

CardBook::Fit CardBook::enter(const Pod& pod) {
    if (!m_layout.sharing->isHami) return enterInOrder(pod);
    Fit fit{sharesUnderHami(pod)};
    for (const CardShare& share : fit.shares) take(share);
    return fit.shares.empty() ? enterInOrder(pod) : fit;
}

std::vector<CardShare> CardBook::sharesUnderHami(const Pod& pod) const {
    const CardWish& wish = pod.shape->cards;
    SharesByRole shares =
        !m_node.empty() && pod.spec->nodeName == m_node ? recordedByHami(pod, cards()) : SharesByRole();
    if (shares.empty() && wish.pick) {
        const std::vector<std::vector<CardShare>> picked = wish.pick(*this, wish);
        for (std::size_t ask = 0; ask < picked.size(); ++ask)
            for (const CardShare& share : picked[ask]) shares.emplace_back(wish.asks[ask].role, share);
    }
    return heldWhileRunning(shares, *pod.spec);
}

CardBook::Fit CardBook::enterInOrder(const Pod& pod) {
    const topology::SharingScheme& scheme = *m_layout.sharing;
    const CardWish& wish = pod.shape->cards;
    const std::vector<int> recorded =
        pod.spec->nodeName.empty() ? std::vector<int>() : recordedCards(pod.annotations, scheme, m_layout.sharedCards);
    Fit fit;
    for (const topology::ShareAsk& ask : scheme.isHami&& wish.pick ? wish.asks : sharesAskedBy(*pod.spec, scheme)) {
        if (ask.role != ContainerRole::Main) continue;
        std::vector<int> unused(m_left.size());
        std::iota(unused.begin(), unused.end(), 0);
        if (scheme.countsShares()) std::ranges::reverse(unused);
        const auto shareOn = [&](int card) {
            return CardShare{card, ask.memoryOf(m_layout.sharedCards[card]), ask.cores};
        };
        const auto suits = [&](int card) {
            return hasRoom(shareOn(card)) && volcanoMayChoose(cards()[card], wish.choices);
        };
        int found = 0;
        for (int i = 0; i < ask.cards && !unused.empty(); ++i) {
            auto card =
                std::ranges::find(unused, fit.shares.size() < recorded.size() ? recorded[fit.shares.size()] : -1);
            if (card == unused.end()) card = std::ranges::find_if(unused, suits);
            found += card != unused.end() ? 1 : 0;
            if (card == unused.end())
                card = std::ranges::max_element(
                    unused, {}, [this](int c) { return std::pair(m_left[c].shares > 0, m_left[c].memory); });
            take(fit.shares.emplace_back(shareOn(*card)));
            unused.erase(card);
        }
        if (found < ask.cards && fit.wanted == 0) std::tie(fit.wanted, fit.found) = std::pair(ask.cards, found);
    }
    return fit;
}

bool hasHamiCards(const Cluster& cluster, const Node& node) {
    const topology::ServerLayout* layout = cluster[node.host].layout.get();
    return layout && layout->sharing && layout->sharing->isHami;
}

} // namespace stowage::cluster
