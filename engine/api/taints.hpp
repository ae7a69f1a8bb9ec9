#pragma once

#include "engine/core/name.hpp"
#include "engine/core/time.hpp"

#include <optional>
#include <span>

namespace stowage::api {

/// On a toleration `Any` is the empty effect. `None` exists only on devices, and does nothing.
enum class TaintEffect : std::uint8_t { Any, NoSchedule, PreferNoSchedule, NoExecute, None };

/// On a node or on a device.
struct Taint {
    Name key;
    Name value;
    TaintEffect effect = TaintEffect::NoSchedule;

    bool barsPlacement() const { return effect == TaintEffect::NoSchedule || effect == TaintEffect::NoExecute; }
    auto operator<=>(const Taint&) const = default;
};

struct Toleration {
    enum class Match : std::uint8_t { Equal, Exists, Lt, Gt };

    Name key;
    Match match = Match::Equal;
    Name value;
    TaintEffect effect = TaintEffect::Any;
    std::optional<Duration> stay; ///< `tolerationSeconds`

    bool tolerates(const Taint& taint) const;
    auto operator<=>(const Toleration&) const = default;
};

bool tolerates(std::span<const Toleration> tolerations, const Taint& taint);
/// The first `NoSchedule` or `NoExecute` taint that is not tolerated, or null.
const Taint* firstUntolerated(std::span<const Taint> taints, std::span<const Toleration> tolerations);
/// `key=value:Effect`, as kubectl writes it.
/// What `Lt` and `Gt` compare: no sign but a minus, and no leading zero.
std::optional<std::int64_t> plainInteger(Name value);
std::string toString(const Taint& taint);

} // namespace stowage::api
