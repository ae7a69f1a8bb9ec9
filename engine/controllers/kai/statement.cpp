#include "engine/controllers/kai/statement.hpp"

#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/kai/rules.hpp"

#include <algorithm>

namespace stowage::controllers::kai {

Statement::Move& Statement::move(Job& job, Task& task, Seat seat, bool keepsOldSeat) {
    Shard& shard = m_cycle.shard;
    Move& made = m_moves.emplace_back(Move{&job, &task, task.seat, keepsOldSeat});
    if (!keepsOldSeat) shard.room.take(*task.ask, task.seat, -1);
    shard.reseat(job, task, std::move(seat));
    shard.room.take(*task.ask, task.seat, 1);
    if (!m_cycle.triesInCluster) return made;
    made.transaction = std::make_unique<cluster::Transaction>(m_cycle.cluster());
    made.formerNode = m_cycle.cluster()[task.pod()].node;
    for (const cluster::ClaimId claim : claimsOf(m_cycle.cluster()[task.pod()]))
        made.formerAllocations.emplace_back(claim, m_cycle.cluster()[claim].allocation);
    return made;
}

void Statement::place(Job& job, Task& task, Seat seat, placement::Attempt& attempt) {
    const cluster::NodeId node = seat.node;
    const bool isVictim = task.seat.status == Status::Evicted;
    const bool isSpared = isVictim && node == task.seat.node && seat.cards == task.seat.cards;
    seat.isVictim = isVictim;
    const Move& made = move(job, task, isSpared ? m_homes.at(&task) : std::move(seat), isVictim && !isSpared);
    if (!made.transaction) return;
    if (!isVictim && task.seat.status == Status::Running) return attempt.place(node, *made.transaction);
    attempt.claims().reserve(m_cycle.cluster()[node], *made.transaction);
    made.transaction->attach(task.pod(), node);
}

void Statement::evict(Job& job, Task& task) {
    Seat seat = m_homes[&task] = task.seat;
    seat.status = Status::Evicted;
    seat.isVictim = true;
    const Move& made = move(job, task, std::move(seat), false);
    if (made.formerNode) made.transaction->detach(task.pod());
    for (const auto& [claim, allocation] : made.formerAllocations)
        if (allocation && ++m_leavers[claim.index] >= m_cycle.cluster()[claim].users.size())
            made.transaction->allocate(claim, nullptr);
}

void Statement::promiseAll() {
    std::vector<std::tuple<Job*, Task*, Seat>> placed;
    placed.reserve(m_moves.size());
    for (const Move& made : m_moves) placed.emplace_back(made.job, made.task, made.task->seat);
    rollBackTo(0);
    for (auto& [job, task, seat] : placed) {
        seat.status = Status::Pipelined;
        placement::Attempt attempt(m_cycle.kernel, m_cycle.cluster(), task->pod(), filtersOfCycle());
        place(*job, *task, std::move(seat), attempt);
    }
}

void Statement::rollBackTo(std::size_t mark) {
    Shard& shard = m_cycle.shard;
    for (; m_moves.size() > mark; m_moves.pop_back()) {
        Move& made = m_moves.back();
        shard.room.take(*made.task->ask, made.task->seat, -1);
        shard.reseat(*made.job, *made.task, std::move(made.before));
        if (!made.keepsOldSeat) shard.room.take(*made.task->ask, made.task->seat, 1);
    }
}

void Statement::commitEviction(Job& job, Task& task, std::string message) {
    Seat seat = task.seat;
    seat.isVictim = false;
    if (seat.status == Status::Evicted) seat.status = Status::Releasing;
    // Even a pod that had only a promise is deleted.
    m_cycle.evictions.push_back({task.pod(), std::move(message)});
    job.unpreemptedSince = m_cycle.world.now;
    m_cycle.shard.reseat(job, task, std::move(seat));
}

void Statement::commit(const std::function<std::string(const Job&, const Task&)>& messageOfVictim) {
    Shard& shard = m_cycle.shard;
    const std::size_t touchedBefore = m_cycle.touched.size();
    for (Move& made : m_moves) {
        Task& task = *made.task;
        const bool wasWaiting = made.before.status == Status::Pending;
        if (made.transaction) made.transaction->commit();
        if (wasWaiting && task.seat.status == Status::Running) {
            if (!made.transaction) m_cycle.cluster().attach(task.pod(), task.seat.node);
            m_cycle.bindings.push_back({task.pod()});
            for (const CardId card : task.seat.cards)
                m_cycle.bindings.back().cards.push_back(shard.room[shard.room.siteOf(task.seat.node)].labelOf(card));
        } else {
            if (made.transaction) m_cycle.formerNodes.emplace_back(task.pod(), made.formerNode);
            std::ranges::move(made.formerAllocations, std::back_inserter(m_cycle.formerAllocations));
        }
        if (task.seat.isVictim) commitEviction(*made.job, task, messageOfVictim(*made.job, task));
        shard.room.readAgain(task.seat.node);
        if (made.before.node) shard.room.readAgain(made.before.node);
        m_cycle.reseated.push_back(task.pod());
        if (m_cycle.touched.size() == touchedBefore || m_cycle.touched.back() != made.job->id)
            m_cycle.touched.push_back(made.job->id);
    }
    while (!m_moves.empty()) m_moves.pop_back();
    for (const JobId job : std::span(m_cycle.touched).subspan(touchedBefore)) shard.file(m_cycle.jobs[job]);
    ++shard.version;
}

} // namespace stowage::controllers::kai
