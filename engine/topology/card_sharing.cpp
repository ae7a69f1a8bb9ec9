#include "engine/topology/card_sharing.hpp"

#include "engine/api/hami.hpp"
#include "engine/core/text.hpp"
#include "engine/topology/gpu_table.hpp"
#include "engine/topology/hami_cards.hpp"
#include "engine/topology/vendor_names.hpp"

#include <algorithm>

namespace stowage::topology {
namespace {

/// Where the plugin sets no limit.
constexpr int kSharesOfAnOpenCard = 32;

const Name kVolcanoUseId("volcano.sh/vgpu-use-gpuuuid"), kVolcanoAvoidId("volcano.sh/vgpu-nouse-gpuuuid"),
    kVolcanoMode("volcano.sh/vgpu-mode");

int within(std::int64_t number, std::int64_t least, std::int64_t most) {
    return static_cast<int>(std::clamp(number, least, most));
}

} // namespace

std::span<const SharingScheme> sharingSchemes() {
    static const std::vector<SharingScheme> kSchemes = [] {
        std::vector<SharingScheme> schemes;
        for (const manifest::Value& row : gpuTable()["sharing"].children()) {
            const auto name = [&row](std::string_view key) { return Name(row[key].text()); };
            schemes.push_back({name("count"), name("memory"), name("percentage"), name("cores"),
                               numberOf(row["usualShares"]), name("cardsAnnotation"), name("heldAnnotation"),
                               row["isHami"].text() == "true"});
        }
        return schemes;
    }();
    return kSchemes;
}

const SharingScheme& hamiSharing() {
    static const SharingScheme& kScheme = *std::ranges::find_if(sharingSchemes(), &SharingScheme::isHami);
    return kScheme;
}

std::int64_t ShareAsk::memoryOf(const SharedCard& card) const {
    return percentage ? card.memory * *percentage / 100 : memory;
}

// Follows ExtractResourceRequest of Volcano's pkg/scheduler/api/devices.
std::vector<ShareAsk> sharesAskedBy(const api::PodSpec& pod, const SharingScheme& scheme) {
    constexpr std::int64_t kMostPercent = 1000;
    std::vector<ShareAsk> asks;
    for (const api::Container& container : pod.containers) {
        const auto amountOf = [&resources = container.resources](Name resource) {
            return std::max(resources.limits.amountOf(resource), resources.requests.amountOf(resource)).units();
        };
        const std::int64_t cards = scheme.countsShares() ? amountOf(scheme.count) : 0;
        const std::int64_t memory = std::min(amountOf(scheme.memory), kMostCardMemory);
        const bool impliesCard = scheme.isHami && (amountOf(scheme.percentage) > 0 || amountOf(scheme.cores) > 0);
        if (container.role != api::Container::Role::Main || (cards <= 0 && memory <= 0 && !impliesCard)) continue;
        // Under the plugin that counts whole cards, all of a pod's containers are on one.
        if (!scheme.countsShares() && !asks.empty()) {
            asks.front().memory += memory;
            continue;
        }
        ShareAsk& ask = asks.emplace_back(
            ShareAsk{within(cards, 1, kMostCards + 1), memory, {}, within(amountOf(scheme.cores), 0, kMostPercent)});
        if (const std::int64_t percentage = amountOf(scheme.percentage); percentage > 0 || memory <= 0)
            ask.percentage = percentage > 0 ? within(percentage, 0, kMostPercent) : 100;
    }
    return asks;
}

api::Labels cardChoicesAmong(const api::Labels& annotations) {
    using namespace api::hami;
    api::Labels choices;
    for (const auto& [key, value] : annotations)
        for (const Name choice : {kUseType, kAvoidType, kUseId, kAvoidId, kNumaBind, kMode, kNodePolicy, kCardPolicy,
                                  kWeights, kVolcanoUseId, kVolcanoAvoidId, kVolcanoMode})
            if (key == choice) choices.set(key, value);
    return choices;
}

bool volcanoMayChoose(const SharedCard& card, const api::Labels& choices) {
    // Cards that are only worked out from a node's totals have no type, and no real id.
    if (choices.empty() || card.type.empty()) return true;
    const auto hasType = [type = lowered(card.type.view())](Name list) {
        const bool hasEmptyEntry = ("," + list.str() + ",").find(",,") != std::string::npos;
        return hasEmptyEntry || std::ranges::any_of(split(list.view(), ','), [&type](std::string_view part) {
                   return type.find(lowered(part)) != std::string::npos;
               });
    };
    const Name *mode = choices.find(kVolcanoMode), *wanted = choices.find(api::hami::kUseType),
               *avoided = choices.find(api::hami::kAvoidType);
    return (!mode || *mode == card.mode) && (wanted ? hasType(*wanted) : !avoided || !hasType(*avoided)) &&
           passesIdLists(card, choices.valueOf(kVolcanoUseId), choices.valueOf(kVolcanoAvoidId));
}

std::vector<std::string_view> entriesOfList(Name list) {
    std::vector<std::string_view> entries;
    for (const std::string_view entry : split(list.view(), ','))
        if (const std::size_t first = entry.find_first_not_of(" \t\n"); first != std::string_view::npos)
            entries.push_back(entry.substr(first, entry.find_last_not_of(" \t\n") + 1 - first));
    return entries;
}

bool passesIdLists(const SharedCard& card, Name wanted, Name avoided) {
    const std::vector<std::string_view> only = entriesOfList(wanted);
    return (only.empty() || std::ranges::count(only, card.id.view()) > 0) &&
           std::ranges::count(entriesOfList(avoided), card.id.view()) == 0;
}

Name productOfType(std::string_view type) {
    constexpr std::string_view kVendor = "NVIDIA-";
    return Name(type.substr(type.starts_with(kVendor) ? kVendor.size() : 0));
}

double fractionOfCard(const SharedCard& card, std::int64_t memory, int cores) {
    if (cores >= std::max(kCoresOfACard, card.cores)) return 1;
    return card.memory > 0 ? std::min(1.0, static_cast<double>(memory) / static_cast<double>(card.memory))
                           : 1.0 / card.shares;
}

// Each is `ID,SHARES,MEMORY,VENDOR-PRODUCT,HEALTHY[,MODE]:`.
std::vector<SharedCard> registeredCards(const api::Node& node, const SharingScheme& scheme) {
    if (scheme.isHami) return hamiCardsOf(node);
    std::vector<SharedCard> cards;
    for (const std::string_view entry : split(node.annotations.valueOf(scheme.cardsAnnotation).view(), ':')) {
        const std::vector<std::string_view> fields = split(entry, ',');
        if (fields.size() < 5 || std::ssize(cards) == kMostCards) return {};
        const std::int64_t shares = parseInteger(fields[1]).value_or(0), memory = parseInteger(fields[2]).value_or(0);
        if (shares <= 0 || memory <= 0 || memory > kMostCardMemory) return {};
        cards.push_back({Name(fields[0]), productOfType(fields[3]), within(shares, 1, kMostSharesOfACard), memory,
                         fields[4] == "false", Name(fields[3]), Name(fields.size() > 5 ? fields[5] : "hami-core")});
    }
    return cards;
}

std::vector<SharedCard> cardsOf(const api::Node& node, const SharingScheme& scheme, const api::Machine* machine) {
    if (scheme.isHami) return hamiCountOn(node).empty() ? std::vector<SharedCard>() : hamiCardsOf(node);
    const auto offered = [&node](Name resource) {
        return std::max(node.capacity.amountOf(resource), node.allocatable.amountOf(resource)).units();
    };
    const std::int64_t units = offered(scheme.count), memory = std::min(offered(scheme.memory), kMostCardMemory);
    // An annotation outlives its plugin.
    if (units <= 0 || (!scheme.countsShares() && memory <= 0)) return {};
    if (std::vector<SharedCard> cards = registeredCards(node, scheme); !cards.empty()) return cards;

    std::int64_t count = scheme.countsShares() ? offered(scheme.cores) / kCoresOfACard : units;
    if (count <= 0) count = parseInteger(node.labels.valueOf(vendor::kGpuCount).view()).value_or(0);
    if (count <= 0 && machine) count = machine->gpus.count;
    if (count <= 0) count = units / scheme.usualShares;
    count = within(count, 1, kMostCards);
    const int shares = scheme.countsShares() ? within(units / count, 1, kMostSharesOfACard) : kSharesOfAnOpenCard;
    std::vector<SharedCard> cards;
    for (int card = 0; card < count; ++card) cards.push_back({Name(std::to_string(card)), {}, shares, memory / count});
    return cards;
}

// `ID,TYPE,MEMORY,CORES:` for each card and `;` after each container; or else just the card's number.
std::vector<int> recordedCards(const api::Labels& annotations, const SharingScheme& scheme,
                               std::span<const SharedCard> cards) {
    std::vector<int> places;
    const std::string text = replaced(annotations.valueOf(scheme.heldAnnotation).str(), ";", ":");
    for (const std::string_view entry : split(text, ':')) {
        // In MIG mode the partition follows, in brackets.
        const auto card = std::ranges::find(cards, Name(entry.substr(0, entry.find_first_of(",["))), &SharedCard::id);
        places.push_back(card == cards.end() ? -1 : static_cast<int>(card - cards.begin()));
    }
    return places;
}

} // namespace stowage::topology
