#pragma once

#include "engine/api/machine.hpp"
#include "engine/api/node.hpp"
#include "engine/api/pod.hpp"
#include "engine/topology/server_layout.hpp"

#include <optional>
#include <span>
#include <vector>

/// Device plugins under which a pod asks for an amount of a card's memory, and the scheduler picks the card.
namespace stowage::topology {

/// A row of `sharing` in resources/gpus.yaml. A name is empty where the plugin has no such thing.
struct SharingScheme {
    Name count;
    Name memory;
    Name percentage; ///< Of a card's memory, in place of an amount.
    Name cores;      ///< In hundredths of a card.
    int usualShares = 0;
    Name cardsAnnotation; ///< Of a node.
    Name heldAnnotation;  ///< Of a placed pod.
    bool isHami = false;

    /// Else its `count` is of whole cards, and a pod that shares one asks only for memory.
    bool countsShares() const { return usualShares > 0; }
};
std::span<const SharingScheme> sharingSchemes();
const SharingScheme& hamiSharing();

constexpr std::int64_t kMostCards = 64;
constexpr std::int64_t kMostSharesOfACard = 128;
constexpr std::int64_t kMostCardMemory = std::int64_t{1} << 40;

/// What one container wants of each of some cards.
struct ShareAsk {
    int cards = 1;
    std::int64_t memory = 0;
    std::optional<int> percentage;
    int cores = 0;
    api::Container::Role role = api::Container::Role::Main;

    std::int64_t memoryOf(const SharedCard& card) const;
    bool operator==(const ShareAsk&) const = default;
};
std::vector<ShareAsk> sharesAskedBy(const api::PodSpec& pod, const SharingScheme& scheme);
/// Of a pod's annotations, those that say which cards it would have.
api::Labels cardChoicesAmong(const api::Labels& annotations);
/// Whether Volcano's `deviceshare` would let a pod with those have the card.
bool volcanoMayChoose(const SharedCard& card, const api::Labels& choices);
/// What stands between the commas of an annotation, without its spaces.
std::vector<std::string_view> entriesOfList(Name list);
/// An empty list rules out nothing.
bool passesIdLists(const SharedCard& card, Name wanted, Name avoided);
/// `Tesla T4` of `NVIDIA-Tesla T4`.
Name productOfType(std::string_view type);

/// How much of the card a share is: by its memory, unless it has all the cores, which keeps others off.
double fractionOfCard(const SharedCard& card, std::int64_t memory, int cores);

/// Those that its annotation lists, or else as many equal ones as its totals imply. `machine` may be null.
std::vector<SharedCard> cardsOf(const api::Node& node, const SharingScheme& scheme, const api::Machine* machine);
/// Empty if it has no such annotation, or one that cannot be read.
std::vector<SharedCard> registeredCards(const api::Node& node, const SharingScheme& scheme);
/// The cards that a scheduler gave a pod, in order of container, as places in `cards`. -1 for one that is not there.
std::vector<int> recordedCards(const api::Labels& annotations, const SharingScheme& scheme,
                               std::span<const SharedCard> cards);

} // namespace stowage::topology
