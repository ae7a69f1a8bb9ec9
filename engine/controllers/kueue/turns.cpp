#include "engine/controllers/kueue/turns.hpp"

#include "engine/controllers/kueue/fair_sharing.hpp"
#include "engine/controllers/kueue/records.hpp"

namespace stowage::controllers::kueue {
namespace {

/// Plays the line forward on a copy of the quota tree. Each Workload is taken to want the first flavor that suits it.
class Line {
public:
    Line(const State& state, const World& world) : m_state(state), m_world(world), m_quotas(state.quotas) {
        std::map<Branch, std::vector<Place>> places;
        for (const Workload& wl : state.workloads)
            if (wl.stage == Workload::Stage::Queued) places[*wl.queue].push_back(placeOf(wl));
        for (auto& [queue, all] : places) {
            const std::size_t kept = std::min(all.size(), Tenancy::kMostTurns + 1);
            std::partial_sort(all.begin(), all.begin() + static_cast<std::ptrdiff_t>(kept), all.end());
            for (std::size_t i = kept; i-- > 0;) m_waiting[queue].push_back(std::get<Rank>(all[i]).wl);
            bringForward(queue);
        }
    }

    void describe(std::vector<Tenancy::Turn>& turns) {
        std::optional<Head> head = takeNext();
        for (std::size_t listed = 0; head && listed < Tenancy::kMostTurns; ++listed) {
            m_quotas.add(head->queue(), head->usage, 1);
            std::optional<Head> next = takeNext();
            m_quotas.add(head->queue(), head->usage, -1);
            Tenancy::Turn& turn = turns.emplace_back(
                Tenancy::Turn{m_world.cluster[head->wl->holders.front()].object->key, head->wl->clusterQueue});
            if (next) explain(*head, *next, turn);
            m_quotas.add(head->queue(), head->usage, 1);
            head = std::move(next);
        }
    }

private:
    /// Within one queue: the head that awaits its victims, then the least past usage, then the rank.
    using Place = std::tuple<bool, std::optional<double>, Rank>;

    struct Head {
        const Workload* wl = nullptr;
        Usage usage;

        Branch queue() const { return *wl->queue; }
    };

    Place placeOf(const Workload& wl) const {
        return {m_state.queues[*wl.queue].preemptor != wl.id, m_state.pastShareOf(wl, m_world), wl.rank};
    }

    void bringForward(Branch queue) {
        m_heads.erase(queue);
        std::vector<WorkloadRef>& waiting = m_waiting[queue];
        if (waiting.empty()) return;
        const Workload& wl = m_state.workloads[waiting.back()];
        waiting.pop_back();
        m_heads[queue] = {&wl, assumeAssignment(m_state, m_world.cluster, wl).usage};
    }

    int borrowingOf(const Head& head) const { return m_quotas.borrowingFor(head.queue(), head.usage); }

    std::optional<Head> takeNext() {
        if (m_heads.empty()) return std::nullopt;
        Contenders contenders;
        for (const auto& [queue, head] : m_heads) contenders[queue] = {&head.usage, borrowingOf(head), head.wl->rank};
        const auto standing = [](const auto& entry) { return std::pair(entry.second.borrowing, entry.second.rank); };
        Branch queue = std::ranges::min_element(contenders, {}, standing)->first;
        if (m_state.sharesFairly()) queue = fairestQueue(m_quotas, contenders, m_state.queues[queue].root);
        Head head = std::move(m_heads[queue]);
        bringForward(queue);
        return head;
    }

    double shareAgainst(const Head& own, const Head& other) {
        return shareWith(m_quotas, m_quotas.sideOf(own.queue(), other.queue()), own.queue(), own.usage);
    }

    void explain(const Head& first, const Head& second, Tenancy::Turn& turn) {
        const Workload &a = *first.wl, &b = *second.wl;
        const Name rival = m_world.cluster[b.holders.front()].object->key.name;
        const auto say = [&turn](const char* rule, std::string reason) {
            turn.rule = Name(rule);
            turn.reason = std::move(reason);
        };
        if (a.queue == b.queue) {
            if (m_state.queues[*a.queue].preemptor == a.id)
                return say("preemption", "It stays the head of its queue until its victims have stopped");
            if (const auto own = m_state.pastShareOf(a, m_world), other = m_state.pastShareOf(b, m_world); own < other)
                return say("usage", fmt::format("Its LocalQueue has used less than that of {}: {:.3g} against {:.3g}",
                                                rival, *own, *other));
        } else if (m_state.queues[*a.queue].root != m_state.queues[*b.queue].root) {
            return say("cohort", fmt::format("It shares no quota with {}, so neither waits for the other", rival));
        } else if (borrowingOf(first) == 0 && borrowingOf(second) > 0) {
            return say("borrowing", fmt::format("It stays within its queue's quota, while {} has to borrow", rival));
        } else if (!m_state.sharesFairly()) {
            if (borrowingOf(first) < borrowingOf(second))
                return say("borrowing", fmt::format("It borrows from a nearer cohort than {} does", rival));
        } else if (const double own = shareAgainst(first, second), other = shareAgainst(second, first); own < other) {
            return say("fairshare",
                       fmt::format("Its side's share would be lower than that of {}: {:.0f} against {:.0f}", rival, own,
                                   other));
        }
        if (a.priority() > b.priority())
            return say("priority", fmt::format("Its priority is higher than that of {}: {} against {}", rival,
                                               a.priority(), b.priority()));
        say("age", a.rank.since < b.rank.since ? fmt::format("It has waited {} longer than {}",
                                                             formatDuration(b.rank.since - a.rank.since), rival)
                                               : fmt::format("It was queued before {}", rival));
    }

    const State& m_state;
    const World& m_world;
    QuotaTree m_quotas;
    std::map<Branch, std::vector<WorkloadRef>> m_waiting; ///< Behind each head, the next last.
    std::map<Branch, Head> m_heads;
};

} // namespace

void describeTurns(const State& state, const World& world, Tenancy& tenancy) {
    Line(state, world).describe(tenancy.turns);
}

} // namespace stowage::controllers::kueue
