#pragma once

#include "engine/analysis/schedulers/account.hpp"
#include "engine/api/gangs.hpp"

namespace stowage::analysis::schedulers {

/// What a PodGroup of any API says.
struct WrittenGroup {
    int minimum = 0; ///< 0 if it is no gang.
    Name queue;
    Name priorityClass;
    std::optional<Closeness> closeness;
    std::optional<bool> isPreemptible;
};

/// A template of a 1.35 Workload is under the name `WORKLOAD/TEMPLATE`.
using WrittenGroups = std::unordered_map<api::ObjectKey, WrittenGroup>;

/// Notes what the groups say that work has no place for.
WrittenGroups readGroups(Account& account);

/// What a native group says that work has no place for.
std::vector<std::string> lossesOf(const api::GroupPolicy& policy);

/// Of Volcano's `networkTopology`.
Closeness closenessOfTier(const Hardware& hardware, bool isSoft, std::optional<int> tier, Name tierName);

} // namespace stowage::analysis::schedulers
