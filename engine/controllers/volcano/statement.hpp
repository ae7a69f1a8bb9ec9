#pragma once

#include "engine/controllers/volcano/session.hpp"
#include "engine/placement/attempt.hpp"

namespace stowage::controllers::volcano {

/// Tentative placements and evictions. Unless they are committed or held they are all undone when it ends.
class Statement {
public:
    struct Step {
        Job* job = nullptr;
        Task* task = nullptr;
        Status status = Status::Allocated; ///< What the task became.
        cluster::NodeId node;
        bool followsEviction = false;
    };

    explicit Statement(Session& session) : m_session(session), m_transaction(session.world.cluster) {}
    Statement(const Statement&) = delete;
    Statement& operator=(const Statement&) = delete;
    ~Statement();

    const std::vector<Step>& steps() const { return m_steps; }
    void allocate(Job& job, Task& task, cluster::NodeId node, placement::Attempt& attempt);
    void pipeline(Job& job, Task& task, cluster::NodeId node, bool followsEviction = false);
    void evict(Job& job, Task& task);
    /// Does again what a statement did that has been undone.
    void replay(const std::vector<Step>& steps);

    void commitInto(Statement& outer);
    /// Binds and evicts. What is pipelined stays so until the session ends.
    void commit(std::string_view action = {});
    /// Keeps the room from others until the session ends, and binds nothing.
    void hold();

private:
    void apply(const Step& step, int sign);

    Session& m_session;
    cluster::Transaction m_transaction;
    std::vector<Step> m_steps;
};

/// As a session ends: gives back all that the job only held or was promised.
void withdrawPromises(Session& session, Job& job);

} // namespace stowage::controllers::volcano
