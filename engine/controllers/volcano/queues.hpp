#pragma once

#include "engine/api/volcano.hpp"
#include "engine/cluster/ids.hpp"
#include "engine/controllers/volcano/policy.hpp"
#include "engine/controllers/volcano/resources.hpp"

#include <unordered_map>

namespace stowage::controllers::volcano {

/// When an object was created, in whole seconds as the API server has it. What a cluster recorded is older than the
/// run.
inline std::int64_t ageOf(const api::Object& object, Time now) {
    constexpr std::int64_t kBeforeTheRun = std::int64_t{1} << 40;
    return object.createdAt != 0 ? object.createdAt - kBeforeTheRun : now / std::chrono::seconds(1);
}

/// A Queue or a NamespaceQueue. It is there from its first mention.
struct Queue {
    Name name;
    std::shared_ptr<const api::VolcanoQueue> object; ///< Null until admission has let it in.
    bool isDeclared = false;
    std::int64_t createdAt = 0; ///< In whole seconds.
    std::string notReady;       ///< Why the scheduler does not see a NamespaceQueue.
    std::string refusal;        ///< Why admission did not let it in, as a sentence that names it.
    int parent = -1;
    std::vector<int> children;
    /// Itself and, under hierarchical capacity, its ancestors up to the root: all that its jobs count against.
    std::vector<int> lineage;

    Resources guarantee;
    Resources capability; ///< Infinite where it has none.
    Resources limit;      ///< Its real capability: less what is guaranteed to others, and no more than there is.
    Resources deserved;
    std::vector<bool> namesDeserved;
    double share = 0;

    Resources allocated;
    Resources requested;
    Resources reserved;
    Resources elastic;
    int jobs = 0;
    std::map<int, int> placedJobsByPriority;
    std::map<Name, double> devices; ///< By the keys that limit them: `deviceclass/CLASS`.
    std::map<cluster::ClaimId, int> claimUsers;

    bool isVisible() const { return object && notReady.empty(); }
    bool isOpen() const { return object->closedAs.empty(); }
};

/// The queues, and what `proportion` or `capacity` allows each.
class Queues {
public:
    Queues();

    Queue& operator[](int queue) { return m_queues[queue]; }
    const Queue& operator[](int queue) const { return m_queues[queue]; }
    int size() const { return static_cast<int>(m_queues.size()); }
    auto begin() { return m_queues.begin(); }
    auto end() { return m_queues.end(); }
    auto begin() const { return m_queues.begin(); }
    auto end() const { return m_queues.end(); }
    /// Adds it if this is its first mention.
    int named(Name identity);
    /// Empty unless admission has refused a queue of that name.
    std::string refusalOf(Name identity) const {
        const auto found = m_indexes.find(identity);
        return found == m_indexes.end() ? "" : m_queues[found->second].refusal;
    }
    /// Null unless it exists.
    const Queue* find(Name identity) const;

    /// Links the tree, and reads the quotas. Nothing may be booked.
    void arrange(const Policy& policy, Dimensions& dimensions);
    void setLimits(const Policy& policy, Dimensions& dimensions, const Resources& total);
    /// Whether `capacity` can make nothing of the tree, and so admits and places nothing.
    bool isBroken() const { return m_isBroken; }
    bool limitsDevices() const { return m_limitsDevices; }

    void beginSession(const Policy& policy);
    /// Call it before reading `deserved` or `share`. Most sessions never need to.
    void settleShares(const Policy& policy, const Resources& total) {
        if (m_sharesAreStale) shareOut(policy, total);
    }
    void updateShare(const Policy& policy, int queue);

    static constexpr int kRoot = 0;

private:
    void limitChildren(int parent);
    void shareOut(const Policy& policy, const Resources& total);

    std::vector<Queue> m_queues;
    std::unordered_map<Name, int> m_indexes;
    bool m_hasOrphans = false;
    bool m_isBroken = false;
    bool m_limitsDevices = false;
    bool m_sharesAreStale = true;
};

} // namespace stowage::controllers::volcano
