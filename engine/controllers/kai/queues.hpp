#pragma once

#include "engine/controllers/kai/demand.hpp"
#include "engine/controllers/world.hpp"

#include <map>

namespace stowage::controllers::kai {

struct Queue {
    std::shared_ptr<const api::kai::Queue> object; ///< Null for the root.
    Name name;
    bool isDeclared = true;
    Time createdAt{0};
    int parent = -1;
    int end = 1; ///< The position after its last descendant.
    std::vector<int> children;

    Quantities quota{};
    Quantities limit{};
    Quantities weight{};

    // With those of the queues below it.
    Quantities allocated{};
    Quantities fixed{}; ///< Allocated, and not preemptible.
    Quantities request{};
    Quantities usage{}; ///< In the past, as a part of the cluster.

    Quantities fairShare{};
    Quantities entitlement{};

    int priority() const { return object->priority; }
    bool isLeaf() const { return children.empty(); }
};

/// What keeps a step out of a queue, or of one above it.
struct Excess {
    int queue = 0;
    Dimension dimension = kGpu;
    bool isOfQuota = false; ///< Otherwise of the limit.
};

/// The queues of one node pool, each before its descendants. The first stands for the pool itself.
class Queues {
public:
    static constexpr int kRoot = 0;

    struct Listed {
        std::shared_ptr<const api::kai::Queue> object;
        Time createdAt{0};
        bool isDeclared = true;
    };
    /// In order of name. One whose parents do not lead to the top is left out, as KAI leaves it.
    explicit Queues(const std::vector<Listed>& listed = {});

    const Queue& operator[](int queue) const { return m_queues[queue]; }
    int size() const { return static_cast<int>(m_queues.size()); }
    /// -1 if there is none.
    int find(Name name) const;

    void allocate(int queue, const Quantities& amount, bool isPreemptible, int sign);
    void request(int queue, const Quantities& amount, int sign);
    void setUsage(int queue, const Quantities& usage);
    /// Works out the fair shares, unless nothing that they rest on has changed.
    void divide(const Quantities& offered, double kValue);
    bool isDivided(const Quantities& offered) const { return m_isDivided && m_queues[kRoot].fairShare == offered; }

    std::optional<Excess> excessOf(int queue, const Quantities& step, bool isPreemptible) const;
    std::optional<Excess> excessOverQuota(int queue, const Quantities& step) const;
    /// The ancestors of two leaves, or the leaves themselves, that are siblings.
    std::pair<int, int> partingOf(int left, int right) const;

private:
    void addBelow(int parent, std::map<Name, std::vector<const Listed*>>& byParent);

    std::vector<Queue> m_queues;
    std::map<Name, int> m_positions;
    bool m_isDivided = false;
};

/// A Queue's fields are in units of their own.
constexpr Quantities kUnitOfField{{1, 1e6, kOneGpu}};
/// For a moment that a cluster recorded, which is before the run began.
Time timeOfStamp(const Settings& settings, std::int64_t stamp);

} // namespace stowage::controllers::kai
