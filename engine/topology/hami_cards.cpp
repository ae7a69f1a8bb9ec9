#include "engine/topology/hami_cards.hpp"

#include "engine/api/hami.hpp"
#include "engine/core/text.hpp"
#include "engine/manifest/syntax/json_text.hpp"
#include "engine/topology/vendor_names.hpp"

#include <algorithm>
#include <array>

namespace stowage::topology {
namespace {

using manifest::Value;

/// The members of a card in JSON, in the order of the older form's fields.
enum CardField : std::uint8_t { kId, kCount, kMemory, kCores, kType, kNuma, kHealth, kIndex, kMode, kCardFields };
constexpr std::array<std::string_view, kCardFields> kCardKeys{"id",   "count",  "devmem", "devcore", "type",
                                                              "numa", "health", "index",  "mode"};
using CardText = std::array<std::string_view, kCardFields>;

/// JSON leaves out what is 0 or false.
std::optional<SharedCard> readHamiCard(const CardText& text) {
    constexpr std::int64_t kMostSmall = 1'000'000;
    bool isSound = !text[kId].empty();
    const auto number = [&](CardField field, std::int64_t least, std::int64_t most) {
        const std::optional<std::int64_t> value = text[field].empty() ? 0 : parseInteger(text[field]);
        isSound = isSound && value && *value >= least && *value <= most;
        return isSound ? *value : 0;
    };
    const SharedCard card{.id = Name(text[kId]),
                          .product = productOfType(text[kType]),
                          .shares = static_cast<int>(std::min(number(kCount, 1, kMostSmall), kMostSharesOfACard)),
                          .memory = number(kMemory, 1, kMostCardMemory),
                          .isUnhealthy = !isOneOf(text[kHealth], "true True TRUE t T 1"),
                          .type = Name(text[kType]),
                          .mode = Name(text[kMode]),
                          .cores = static_cast<int>(number(kCores, 0, kMostSmall)),
                          .index = static_cast<int>(number(kIndex, 0, kMostSmall)),
                          .numaNode = static_cast<int>(number(kNuma, -1, kMostCards))};
    return isSound ? std::optional(card) : std::nullopt;
}

/// Each is `ID,COUNT,MEMORY,CORES,TYPE,NUMA,HEALTHY[,INDEX,MODE]:`.
std::vector<CardText> cardsInOlderForm(std::string_view annotation) {
    std::vector<CardText> cards;
    for (const std::string_view entry : split(annotation, ':')) {
        const std::vector<std::string_view> fields = split(entry, ',');
        if (fields.size() != kIndex && fields.size() != kCardFields) return {};
        cards.emplace_back()[kMode] = "hami-core";
        std::ranges::copy(fields, cards.back().begin());
    }
    return cards;
}

Name hamiAnnotationOf(const std::vector<SharedCard>& cards, Name nodeName) {
    Value list = Value::list();
    for (const SharedCard& card : cards) {
        const auto place = std::ssize(list.children());
        list.append(Value::map({{"id", Value::string(fmt::format("GPU-{}-{}", nodeName, place))},
                                {"index", Value::number(place)},
                                {"count", Value::number(card.shares)},
                                {"devmem", Value::number(card.memory)},
                                {"devcore", Value::number(card.cores)},
                                {"type", Value::string(card.type.view())},
                                {"numa", Value::number(card.numaNode)},
                                {"mode", Value::string(card.mode.view())},
                                {"health", Value::boolean(true)}}));
    }
    return Name(toJson(list));
}

} // namespace

std::vector<SharedCard> hamiCardsOf(const api::Node& node) {
    const Name annotation = node.annotations.valueOf(hamiSharing().cardsAnnotation);
    if (annotation.empty()) return {};
    const Value json = manifest::fromJson(annotation.str());
    std::vector<CardText> texts = json.isList() ? std::vector<CardText>() : cardsInOlderForm(annotation.view());
    for (const Value& card : json.isList() ? std::span(json.children()) : std::span<const Value>())
        std::ranges::transform(kCardKeys, texts.emplace_back().begin(),
                               [&card](std::string_view key) { return std::string_view(card[key].text()); });
    const std::vector<std::string_view> cordoned = entriesOfList(node.annotations.valueOf(api::hami::kCordon));
    std::vector<SharedCard> cards;
    for (const CardText& text : texts) {
        const std::optional<SharedCard> card = readHamiCard(text);
        if (!card || std::ssize(cards) == kMostCards) return {};
        cards.emplace_back(*card).isCordoned = std::ranges::count(cordoned, text[kId]) > 0;
    }
    return cards;
}

Name hamiCountOn(const api::Node& node) {
    std::int64_t places = 0;
    for (const SharedCard& card : hamiCardsOf(node)) places += card.shares;
    if (places == 0) return {};
    const Name usual = hamiSharing().count;
    const std::int64_t offered = node.capacity.amountOf(usual).units();
    for (const auto& [resource, amount] : node.capacity)
        if (offered != places && amount.units() == places && resource.view().find("gpu") != std::string_view::npos)
            return resource;
    return offered > 0 ? usual : Name();
}

Name hamiCardsLike(const api::Node& model, Name nodeName) {
    const std::vector<SharedCard> cards = hamiCardsOf(model);
    return cards.empty() ? Name() : hamiAnnotationOf(cards, nodeName);
}

Result<void> publishHamiCards(const api::Machine& machine, const api::NodePool::Hami& hami, api::Node& node) {
    const api::Machine::Gpus& gpus = machine.gpus;
    const std::int64_t mebibytes = gpus.memory.units() / vendor::kMebibyte;
    const auto memory = static_cast<std::int64_t>(static_cast<double>(mebibytes) * hami.memoryScaling);
    if (gpus.count == 0 || gpus.vendor != api::Machine::Vendor::Nvidia || memory <= 0)
        return failure("it has no NVIDIA GPUs of a known memory, and HAMi's sharing of no others is modelled");
    if (gpus.count > kMostCards) return failure(fmt::format("it has more than {} GPUs", kMostCards));
    const Name type = gpus.product.view().starts_with("NVIDIA") ? gpus.product : Name("NVIDIA-" + gpus.product.str());
    std::vector<SharedCard> cards;
    for (int gpu = 0; gpu < gpus.count; ++gpu)
        cards.push_back({.shares = hami.splitCount,
                         .memory = memory,
                         .type = type,
                         .mode = Name("hami-core"),
                         .cores = static_cast<int>(kCoresOfACard * hami.coreScaling),
                         .numaNode = machine.numaNodeOf(gpus, gpu)});
    const SharingScheme& scheme = hamiSharing();
    node.annotations.set(scheme.cardsAnnotation, hamiAnnotationOf(cards, machine.key.name));
    node.capacity[scheme.count] = node.allocatable[scheme.count] =
        Quantity::fromUnits(std::int64_t{gpus.count} * hami.splitCount);
    return {};
}

} // namespace stowage::topology
