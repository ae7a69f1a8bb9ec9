#pragma once

#include "engine/controllers/volcano/node_choice.hpp"
#include "engine/controllers/volcano/statement.hpp"
#include "engine/controllers/volcano/topology_rules.hpp"
#include "engine/controllers/volcano/votes.hpp"

namespace stowage::controllers::volcano {

/// One turn of `preempt` among other jobs, or of `reclaim`. False unless it makes room for the whole gang.
bool tryEvictions(Session& session, Job& job, Action action, Statement& statement);

/// How far `allocate` has got with a subjob in this session.
struct SubJobProgress {
    std::size_t next = 0;
    std::vector<int> failedRoles;
    bool isDone = false;
};

/// One turn of `allocate` for one job.
class JobTrial {
public:
    /// `sheets` has one for each subjob, and carries over to the job's next turn.
    JobTrial(Session& session, Job& job, std::vector<SubJobProgress>& sheets, TaskNotes* notes);

    /// Places tasks until the job is ready. False, and the statement is to be dropped, if it places none or is not even
    /// pipelined. A job that counts as ready has turn after turn, though they place nothing.
    bool runUntilItPlaces(Statement& statement);
    bool hasTasksLeft();
    /// Whether any task got as far as a node.
    bool hasFoundRoom() const { return m_hasFoundRoom; }

private:
    /// The best of the dry runs in one tier.
    struct DryRun {
        int branch = -1;
        double score = 0;
        std::vector<Statement::Step> steps;
        std::vector<SubJobProgress> sheets;
        std::vector<int> anchors;
    };

    bool run(Statement& statement);
    Task* nextTask(int subJob, SubJobProgress& sheet);
    bool placeTasks(int subJob, SubJobProgress& sheet, int branch, Statement& statement);
    bool placeTask(Task& task, int branch, int anchor, Statement& statement);
    bool isWorthGoingOn(const SubJob& subJob, const SubJobProgress& sheet) const;
    TaskNotes::Note* noteOf(const Task& task) const {
        return m_notes ? &m_notes->tasks[&task - m_job.tasks.data()] : nullptr;
    }

    /// Upstream does so before each HyperNode that it tries.
    void forgetFailures(const SubJob& subJob);

    bool searchForJob(Statement& statement);
    std::optional<DryRun> tryJobIn(const TopologyRules& rules, int branch);
    int nextSubJob(std::vector<SubJobProgress>& sheets, const std::vector<bool>& isRequired);
    std::optional<double> searchForSubJob(const TopologyRules& rules, int subJob, SubJobProgress& sheet, int within,
                                          Statement& statement);

    Session& m_session;
    State& m_state;
    Job& m_job;
    std::vector<SubJobProgress>& m_sheets;
    TaskNotes* m_notes;
    bool m_hasFoundRoom = false;
    std::map<int, FailedNodes> m_failedNodesOfRole;
    /// The kinds that have found no node since the last placement, so that their replicas need not look.
    std::vector<std::pair<int, std::shared_ptr<const FitFailure>>> m_misfits;
};

} // namespace stowage::controllers::volcano
