#include "engine/analysis/schedulers/groups.hpp"

#include "engine/api/kai.hpp"
#include "engine/api/volcano.hpp"

#include <algorithm>

namespace stowage::analysis::schedulers {
namespace {

WrittenGroup groupOfPolicy(const api::GroupPolicy& policy, const api::ObjectKey& key, Losses& losses) {
    for (const std::string& what : lossesOf(policy)) losses.note(what, key);
    WrittenGroup group{.minimum = policy.gang ? policy.minCount : 0, .priorityClass = policy.priorityClass};
    if (!policy.topologyKey.empty()) group.closeness = {policy.topologyKey};
    return group;
}

WrittenGroup groupOfVolcano(const api::VolcanoPodGroup& written, Account& account) {
    // One that a controller made says nothing that its owner does not.
    if (!written.controller && (!written.subGroups.empty() || !written.minOfRole.empty()))
        account.losses.note("Subgroups, and the minimum of each role, are left out", written.key);
    if (!written.antiAffinity.empty()) account.losses.note("Anti-affinity between groups is left out", written.key);
    WrittenGroup group{written.minMember, written.queue, written.priorityClass};
    if (const auto& topology = written.topology)
        group.closeness =
            closenessOfTier(account.hardware, topology->isSoft, topology->highestTier, topology->highestTierName);
    return group;
}

WrittenGroup groupOfKai(const api::kai::PodGroup& written, Losses& losses) {
    if (written.tree.size() > 1 && !written.controller)
        losses.note("Subgroups, and the minimum of each role, are left out", written.key);
    WrittenGroup group{
        .queue = written.queue, .priorityClass = written.priorityClass, .isPreemptible = written.preemptible};
    for (const api::kai::SubGroup& each : written.tree) group.minimum += each.isLeaf() ? each.minMember : 0;
    const api::kai::Placement& placement = written.tree.front().placement;
    if (!placement.preferred.empty()) group.closeness = {placement.preferred, false};
    if (!placement.required.empty()) group.closeness = {placement.required};
    return group;
}

} // namespace

std::vector<std::string> lossesOf(const api::GroupPolicy& policy) {
    std::vector<std::string> lost;
    if (policy.disruptedWhole) lost.emplace_back("A group's disruptionMode is left out");
    if (!policy.claims.empty()) lost.emplace_back("The claims that a group holds for its pods are left out");
    return lost;
}

Closeness closenessOfTier(const Hardware& hardware, bool isSoft, std::optional<int> tier, Name tierName) {
    const std::vector<Name> labels = hardware.tierLabels.value_or(std::vector<Name>());
    // A discovered tier is named after its label.
    if (const auto named = std::ranges::find(labels, tierName); named != labels.end())
        tier = static_cast<int>(named - labels.begin()) + 1;
    if (isSoft || (!tier && tierName.empty())) tier = 1;
    const bool isKnown = tier && *tier >= 1 && *tier <= std::ssize(labels);
    return {isKnown ? labels[*tier - 1] : Name(), !isSoft, tier};
}

WrittenGroups readGroups(Account& account) {
    WrittenGroups groups;
    for (const Item& item : account.items) {
        if (item.role != Item::Role::Scheduling) continue;
        const api::ObjectKey& key = item.key;
        if (const auto group = api::as<api::PodGroup>(item.object)) {
            if (group->composite)
                account.losses.note("A tree of groups is left out, so each of its groups starts by itself", key);
            else
                groups[key] = groupOfPolicy(group->policy, key, account.losses);
        } else if (const auto workload = api::as<api::SchedulingWorkload>(item.object)) {
            for (const api::SchedulingWorkload::Template& each : workload->templates)
                groups[{key.group, Name("PodGroup"), key.ns, Name(fmt::format("{}/{}", key.name, each.name))}] =
                    groupOfPolicy(each.policy, key, account.losses);
        } else if (const auto volcanos = api::as<api::VolcanoPodGroup>(item.object)) {
            groups[key] = groupOfVolcano(*volcanos, account);
        } else if (const auto kais = api::as<api::kai::PodGroup>(item.object)) {
            groups[key] = groupOfKai(*kais, account.losses);
        }
    }
    return groups;
}

} // namespace stowage::analysis::schedulers
