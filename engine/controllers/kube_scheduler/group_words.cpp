#include "engine/controllers/kube_scheduler/group_words.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

/// What a trial has that succeeded only by its members' preempting.
const GroupTrial::Note kAwaitsPreemption{.verdict = {{"pod group is waiting for preemption to complete", true}}};

} // namespace

GroupWords::GroupWords(const cluster::Cluster& cluster, const GroupTrial& trial, GroupPreemption preemption)
    : m_cluster(cluster), m_trial(trial), m_preemption(std::move(preemption)) {
    inherit(trial.notes.back().group, &kAwaitsPreemption);
}

void GroupWords::inherit(cluster::GroupId group, const GroupTrial::Note* above) {
    if (!m_cluster[group].object) return;
    const auto own = std::ranges::find(m_trial.notes, group, &GroupTrial::Note::group);
    const GroupTrial::Note* source = m_sources[group] = own != m_trial.notes.end() && own->verdict ? &*own : above;
    for (const cluster::GroupId child : m_cluster[group].children) inherit(child, source);
}

/// Upstream adds preemption's word for each group, and so several times to a verdict that several share.
std::string GroupWords::withPreemption(const GroupTrial::Note& source) const {
    std::string message = source.verdict->message();
    for (const auto& [group, each] : m_sources)
        if (each == &source && !m_preemption.verdict.empty()) message += ", " + m_preemption.verdict;
    return message;
}

std::map<cluster::GroupId, std::string> GroupWords::conditions() const {
    std::map<cluster::GroupId, std::string> conditions;
    for (const auto& [group, source] : m_sources) conditions[group] = withPreemption(*source);
    return conditions;
}

std::string GroupWords::messageOf(const GroupTrial::Member& member) const {
    const cluster::GroupId group = m_cluster[member.pod].group;
    const GroupTrial::Note& source = *m_sources.at(group);
    const bool isWaiting = m_preemption.isUnderWay || &source == &kAwaitsPreemption;
    if (!m_cluster.release().does(api::Trait::GroupCycleCounts)) {
        if (member.failure && (!member.node || isWaiting))
            return explainFailure(*member.failure, tailOf(member))->message;
        if (isWaiting || !member.node) return withPreemption(source);
        return fmt::format("{}, waiting for minCount pods from a gang to be scheduled, one or more plugins asked to "
                           "wait and no plugin rejected pod",
                           kGroupUnschedulable);
    }
    if (source.group != group || (!member.node && !member.failure)) return source.verdict->message();
    if (member.failure) return explainFailure(*member.failure, {})->message;
    return isWaiting ? withPreemption(source) : GroupVerdict{withPreemption(source), true}.message();
}

std::string GroupWords::tailOf(const GroupTrial::Member& member) const {
    if (member.node) return {};
    const std::string_view why = !m_cluster[m_trial.notes.back().group].object->policy.topologyKey.empty()
                                     ? "not eligible due to placement-based pod group scheduling limitation"
                                 : m_cluster.release().preemptsForGroups()
                                     ? "not eligible due to workload aware preemption enabled"
                                     : std::string_view(member.preemption.failure);
    return fmt::format("{}, preemption: {}", claimVerdict(*member.failure), why);
}

} // namespace stowage::controllers
