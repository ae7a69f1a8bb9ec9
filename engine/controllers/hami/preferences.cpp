#include "engine/controllers/hami/preferences.hpp"

#include "engine/api/hami.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

namespace stowage::controllers::hami {
namespace {

std::optional<std::array<float, 3>> weightsIn(Name text) {
    constexpr std::array<std::string_view, 3> kNames{"slot=", "core=", "memory="};
    const Name tight(replaced(text.str(), " ", ""));
    const std::vector<std::string_view> entries = topology::entriesOfList(tight);
    std::array<float, 3> weights{};
    for (std::size_t i = 0; i < kNames.size(); ++i) {
        const auto entry =
            std::ranges::find_if(entries, [&](std::string_view each) { return each.starts_with(kNames[i]); });
        const std::int64_t weight =
            entry == entries.end() ? -1 : parseInteger(entry->substr(kNames[i].size())).value_or(-1);
        if (weight < 0) return std::nullopt;
        weights[i] = static_cast<float>(weight);
    }
    return entries.size() == kNames.size() && std::ranges::max(weights) > 0 ? std::optional(weights) : std::nullopt;
}

/// In single precision, since that decides which cards tie.
float fullnessOf(const topology::SharedCard& card, const cluster::CardBook::Left& left, const topology::ShareAsk& ask,
                 const std::array<float, 3>& weights) {
    if (card.cores == 0) return 0;
    // The share itself counts only on a card whose type is just the vendor's name, which no plugin registers.
    const int own = card.type == "NVIDIA" ? 1 : 0;
    const auto part = [](std::int64_t used, std::int64_t all) {
        return static_cast<float>(used) / static_cast<float>(all);
    };
    return 10 * (weights[0] * part(left.users + own, card.shares) +
                 weights[1] * part(card.cores - left.cores + own * ask.cores, card.cores) +
                 weights[2] * part(card.memory - left.memory + own * ask.memoryOf(card), card.memory));
}

} // namespace

Preferences::Preferences(const api::Labels& choices)
    : bindsNuma(isOneOf(choices.valueOf(api::hami::kNumaBind).view(), "true True TRUE t T 1")), m_choices(choices) {
    if (const Name* text = choices.find(api::hami::kWeights)) weights = weightsIn(*text);
    readPolicy(choices.valueOf(api::hami::kCardPolicy));
}

void Preferences::readPolicy(Name policy) {
    const std::vector<std::string_view> words = topology::entriesOfList(policy);
    wantsIdleCards = std::ranges::count(words, "mutex") > 0;
    followsLinks = std::ranges::count(words, "topology-aware") > 0;
    if (policy == "mutex") {
        m_keys = {Key::FewestUsers, Key::LastNuma};
    } else if (policy == "binpack") {
        m_keys = bindsNuma ? std::vector{Key::FirstNuma, Key::Fullest} : std::vector{Key::Fullest, Key::LastNuma};
    } else if (policy != "numa" && policy.view().find(',') == std::string_view::npos) {
        m_keys = bindsNuma ? std::vector{Key::LastNuma, Key::Emptiest} : std::vector{Key::Emptiest, Key::LastNuma};
    } else {
        for (const std::string_view word : words) {
            const Key key = word == "binpack" ? Key::Fullest : word == "spread" ? Key::Emptiest : Key::LastNuma;
            if (isOneOf(word, "binpack spread numa") && std::ranges::count(m_keys, key) == 0) m_keys.push_back(key);
        }
        if (m_keys.empty()) m_keys = {Key::Emptiest};
        if (bindsNuma) {
            std::erase(m_keys, Key::LastNuma);
            m_keys.insert(m_keys.begin(), Key::LastNuma);
        }
        m_keys.push_back(Key::LastIndex);
    }
}

bool Preferences::allowsType(const topology::SharedCard& card) const {
    const auto names = [&card](const std::vector<std::string_view>& parts) {
        return std::ranges::any_of(parts, [&card](std::string_view part) {
            return lowered(card.type.view()).find(lowered(part)) != std::string::npos;
        });
    };
    const std::vector<std::string_view> wanted = topology::entriesOfList(m_choices.valueOf(api::hami::kUseType));
    const Name* modes = m_choices.find(api::hami::kMode);
    return (wanted.empty() || names(wanted)) &&
           !names(topology::entriesOfList(m_choices.valueOf(api::hami::kAvoidType))) &&
           (!modes || modes->view().find(card.mode.view()) != std::string_view::npos);
}

bool Preferences::allowsId(const topology::SharedCard& card) const {
    return passesIdLists(card, m_choices.valueOf(api::hami::kUseId), m_choices.valueOf(api::hami::kAvoidId));
}

Preferences::Rank Preferences::rankOf(const topology::SharedCard& card, const cluster::CardBook::Left& left,
                                      const topology::ShareAsk& ask) const {
    const double fullness = fullnessOf(card, left, ask, weights.value_or(std::array{1.F, 1.F, 1.F}));
    Rank rank{};
    std::ranges::transform(m_keys, rank.begin(), [&](Key key) -> double {
        switch (key) {
        case Key::Fullest: return fullness;
        case Key::Emptiest: return -fullness;
        case Key::FewestUsers: return -left.users;
        case Key::LastNuma: return card.numaNode;
        case Key::FirstNuma: return -card.numaNode;
        case Key::LastIndex: break;
        }
        return card.index;
    });
    return rank;
}

} // namespace stowage::controllers::hami
