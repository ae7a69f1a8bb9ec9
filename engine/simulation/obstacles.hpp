#pragma once

#include "engine/controllers/world.hpp"
#include "engine/placement/devices/screening.hpp"
#include "engine/placement/question.hpp"
#include "engine/simulation/assessment.hpp"
#include "engine/simulation/reading.hpp"

namespace stowage::simulation {

/// The cause that every view and report names. Where no node fits, a scheduler names the one that passed most filters,
/// which may lack the hardware. This looks for what would keep the pod out even if every server were empty.
/// For a pod whose scheduler is not modelled it gives Stowage's own reading, marked as that.
class Obstacles {
public:
    explicit Obstacles(const controllers::World& world) : m_world(world), m_cluster(world.cluster) {}

    /// `why` itself, unless something lies behind it.
    cluster::ConditionPtr behind(const cluster::ConditionPtr& why, cluster::PodId pod);
    cluster::ConditionPtr behind(const Assessment& assessment) { return behind(assessment.why, assessment.waitingPod); }

private:
    using Found = std::optional<cluster::Reason>;

    cluster::ConditionPtr readingOf(const cluster::ConditionPtr& why, cluster::PodId id);
    Found unofferedResource(const placement::Question& question);
    Found unmatchedSelector(const placement::Question& question);
    Found closedServers(const placement::Question& question) const;
    Found tooFewDevices(const cluster::GangShort& gang, cluster::GroupId group);
    int freeDevicesFor(const api::DeviceOption& option);
    bool hasItsHardware(const placement::Question& question, const cluster::Node& node) const;
    bool anyDeviceMeets(const api::DeviceOption& option);

    const controllers::World& m_world;
    const cluster::Cluster& m_cluster;
    placement::SelectorAnswers m_answers{false};
    std::optional<std::set<Name>> m_offered; ///< The extended resources that some node lists.
    std::map<std::pair<const cluster::PodShape*, std::vector<const api::ClaimSpec*>>, Found> m_found;
    std::map<std::pair<const cluster::Condition*, const Found*>, cluster::ConditionPtr> m_conditions;
    std::map<std::pair<const cluster::Condition*, cluster::GroupId>, cluster::ConditionPtr> m_gangs;
    std::map<const api::DeviceOption*, int> m_freeDevices;
    std::optional<Reader> m_reader;
};

} // namespace stowage::simulation
