#pragma once

#include "engine/controllers/kai/domains.hpp"
#include "engine/controllers/kai/statement.hpp"

namespace stowage::controllers::kai {

/// Places one step of a job, all or nothing.
class Placer {
public:
    /// With a failure to fill in, it says why it could not.
    Placer(Cycle& cycle, Statement& statement, Job& job, bool onlyPromises, Failure* failure = nullptr)
        : m_cycle(cycle), m_statement(statement), m_job(job), m_onlyPromises(onlyPromises), m_failure(failure) {}

    bool place(Step step, const Sites& sites);
    /// Whether the outcome rests on which job it is, and not only on its lane.
    bool wasPersonal() const { return m_wasPersonal; }
    /// The last pod for which it found no node.
    cluster::PodId unplaced() const { return m_unplaced; }

private:
    using Tasks = std::span<Task* const>;
    using Scores = const std::vector<double>*;

    bool placePart(int part, Tasks tasks, const Sites& sites, Scores scores);
    bool placeMembers(int part, Tasks tasks, const Sites& sites, Scores scores);
    bool placeTask(Task& task, std::size_t position, const Sites& sites, Scores scores);
    /// A place for which it needs the devices of pods that are terminating.
    std::optional<Seat> seatAfterLeavers(const Task& task, const Sites& sites, Scores scores);
    bool isRefused(const Task& task, std::size_t position, const placement::Attempt& attempt);
    void blameNodes(const Task& task, const Sites& sites);
    void complainOf(const Task& task, std::size_t position, std::size_t placedOfPart);

    Cycle& m_cycle;
    Statement& m_statement;
    Job& m_job;
    bool m_onlyPromises;
    Failure* m_failure;

    Step m_step;
    std::size_t m_start = 0;
    Name m_level; ///< The required label, and its value, of the domain that is being tried.
    std::string_view m_domain;
    bool m_wasPersonal = false;
    cluster::PodId m_unplaced;
};

/// The order in which a Failure counts a step's pods.
Step sortedByPart(Step step);
/// KAI's words for a pod that is larger than every node; empty for any other.
std::string oversizeOf(const Shard& shard, const Ask& ask);

} // namespace stowage::controllers::kai
