#pragma once

#include "engine/cluster/transaction.hpp"
#include "engine/controllers/kai/cycle.hpp"
#include "engine/placement/attempt.hpp"

#include <functional>

namespace stowage::controllers::kai {

/// Trial decisions. Unless it is committed they are all undone when it ends.
class Statement {
public:
    explicit Statement(Cycle& cycle) : m_cycle(cycle) {}
    Statement(const Statement&) = delete;
    Statement& operator=(const Statement&) = delete;
    ~Statement() { rollBackTo(0); }

    /// The seat is Running or Pipelined. A victim that is given its own place is spared.
    void place(Job& job, Task& task, Seat seat, placement::Attempt& attempt);
    void evict(Job& job, Task& task);
    /// Turns every binding into a promise.
    void promiseAll();

    std::size_t mark() const { return m_moves.size(); }
    void rollBackTo(std::size_t mark);
    void commit(const std::function<std::string(const Job&, const Task&)>& messageOfVictim = {});

private:
    struct Move {
        Job* job = nullptr;
        Task* task = nullptr;
        Seat before;
        bool keepsOldSeat = false; ///< A victim that moves is still terminating where it was.
        std::unique_ptr<cluster::Transaction> transaction;
        cluster::NodeId formerNode;
        decltype(Cycle::formerAllocations) formerAllocations;
    };

    Move& move(Job& job, Task& task, Seat seat, bool keepsOldSeat);
    void commitEviction(Job& job, Task& task, std::string message);

    Cycle& m_cycle;
    std::vector<Move> m_moves;
    std::unordered_map<const Task*, Seat> m_homes;  ///< Of the victims.
    std::unordered_map<int, std::size_t> m_leavers; ///< How many users of each claim are victims.
};

} // namespace stowage::controllers::kai
