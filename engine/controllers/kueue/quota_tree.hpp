#pragma once

#include "engine/api/kueue.hpp"

#include <map>

namespace stowage::controllers::kueue {

/// Amounts stop here, so that sums over a whole tree stay within 64 bits.
constexpr std::int64_t kMostQuota = std::int64_t{1} << 53;

/// The number of one resource in one flavor.
using Slot = std::size_t;
/// The position of a queue or a cohort in the tree. The queues come first.
using Branch = std::size_t;

struct Charge {
    Slot slot = 0;
    std::int64_t amount = 0;
};
using Usage = std::vector<Charge>;

/// The quota and usage of ClusterQueues and their cohorts.
class QuotaTree {
public:
    struct Cell {
        std::int64_t nominal = 0;
        std::int64_t subtree = 0;
        std::int64_t kept = 0; ///< Never lent, and spent first.
        std::int64_t usage = 0;
        std::optional<std::int64_t> borrowingLimit;
        std::optional<std::int64_t> lendingLimit;
    };

    struct Node {
        Name name;
        std::optional<Branch> parent;
        std::vector<Branch> children;
        double weight = 1;
        int height = 0;
        bool inCycle = false; ///< Its cohorts are their own ancestors, so it is cut off from them.
        std::vector<Cell> cells;
    };

    /// Starts again with no usage. Slots keep their numbers.
    void rebuild(const std::vector<const api::kueue::ClusterQueue*>& queues,
                 const std::vector<const api::kueue::Cohort*>& cohorts);

    const Node& operator[](Branch branch) const { return m_nodes[branch]; }
    const Cell& cell(Branch branch, Slot slot) const { return m_nodes[branch].cells[slot]; }
    Slot slotOf(Name flavor, Name resource) const { return m_slots.at({flavor, resource}); }
    const std::map<std::pair<Name, Name>, Slot>& slotsByName() const { return m_slots; }
    std::size_t size() const { return m_nodes.size(); }
    Name resourceOf(Slot slot) const { return m_resources[slot]; }
    Branch rootOf(Branch branch) const;
    bool contains(Branch ancestor, Branch branch) const;
    /// The branch that holds `own`, just below the lowest cohort that also holds `other`.
    Branch sideOf(Branch own, Branch other) const;
    /// `/cohort/queue`
    std::string pathOf(Branch branch) const;

    void add(Branch queue, const Usage& usage, int sign);
    std::int64_t available(Branch branch, Slot slot) const;
    std::int64_t maximum(Branch branch, Slot slot) const;
    bool fits(Branch queue, const Usage& usage) const;
    bool borrows(Branch branch, Slot slot, std::int64_t more = 0) const {
        return cell(branch, slot).usage + more > cell(branch, slot).subtree;
    }
    /// The lowest branch, from the queue up, whose own quota would hold the charge; failing that, the root.
    Branch lowestHolder(Branch queue, Charge charge) const;
    /// How far up the tree a queue would reach for quota: 0 if it stays within its own.
    int borrowingFor(Branch queue, const Usage& usage) const;
    /// The dominant resource share: 0 unless it borrows.
    double share(Branch branch) const;

private:
    void registerSlots(const api::kueue::QuotaHolder& holder);
    void describe(Branch branch, const api::kueue::QuotaHolder& holder);
    void cutCycles();
    void sumUp(Branch branch);
    std::int64_t balance(Branch branch, Slot slot) const;

    std::vector<Node> m_nodes;
    std::map<std::pair<Name, Name>, Slot> m_slots;
    std::vector<Name> m_resources; ///< By slot.
    std::map<Name, std::vector<Slot>> m_slotsOfResource;
};

} // namespace stowage::controllers::kueue
