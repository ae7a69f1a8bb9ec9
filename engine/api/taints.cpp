#include "engine/api/taints.hpp"

#include "engine/core/text.hpp"

#include <algorithm>
#include <array>

namespace stowage::api {

std::optional<std::int64_t> plainInteger(Name value) {
    const auto number = parseInteger(value.view());
    return number && std::to_string(*number) == value.view() ? number : std::nullopt;
}

bool Toleration::tolerates(const Taint& taint) const {
    if (effect != TaintEffect::Any && effect != taint.effect) return false;
    if (!key.empty() && key != taint.key) return false;
    if (match == Match::Exists) return true;
    if (match == Match::Equal) return value == taint.value;
    const auto bound = plainInteger(value), found = plainInteger(taint.value);
    return bound && found && (match == Match::Lt ? *found < *bound : *found > *bound);
}

bool tolerates(std::span<const Toleration> tolerations, const Taint& taint) {
    return std::ranges::any_of(tolerations, [&](const Toleration& toleration) { return toleration.tolerates(taint); });
}

const Taint* firstUntolerated(std::span<const Taint> taints, std::span<const Toleration> tolerations) {
    for (const Taint& taint : taints)
        if (taint.barsPlacement() && !tolerates(tolerations, taint)) return &taint;
    return nullptr;
}

std::string toString(const Taint& taint) {
    constexpr std::array kEffects{"", "NoSchedule", "PreferNoSchedule", "NoExecute", "None"};
    return fmt::format("{}{}{}:{}", taint.key, taint.value.empty() ? "" : "=", taint.value,
                       kEffects[static_cast<std::size_t>(taint.effect)]);
}

} // namespace stowage::api
