#include "engine/controllers/volcano/queues.hpp"

#include <cmath>
#include <limits>

namespace stowage::controllers::volcano {
namespace {

constexpr double kUnlimited = std::numeric_limits<double>::infinity(), kLastDigits = 1e-6;

/// CPU or memory at zero is no limit, but any other resource at zero is one.
bool isNamedIn(const api::ResourceList& list, const Dimensions& dimensions, int dimension) {
    const Quantity* amount = list.find(dimensions.nameOf(dimension));
    return amount && (dimension > kMemory || amount->sign() > 0);
}

void limitWithin(Queue& queue, const Resources& available, const Resources& allGuarantees) {
    for (int i = 0; i < queue.capability.size(); ++i)
        queue.limit.at(i) =
            std::min(queue.capability[i], std::max(0.0, available[i] - allGuarantees[i]) + queue.guarantee[i]);
}

/// `proportion`: rounds of splitting what is left by weight, among the queues that can still take more.
void splitByWeight(std::vector<Queue*> hungry, Resources remaining) {
    while (!hungry.empty()) {
        double weights = 0;
        for (const Queue* queue : hungry) weights += queue->object->weight;
        Resources given;
        std::erase_if(hungry, [&](Queue* queue) {
            const double fraction = queue->object->weight / weights;
            bool hasGrown = false;
            for (int i = remaining.size() - 1; i >= 0; --i) {
                double& deserved = queue->deserved.at(i);
                const double more =
                    std::max(queue->guarantee[i],
                             std::min({deserved + remaining[i] * fraction, queue->limit[i], queue->requested[i]}));
                hasGrown |= more != deserved;
                given.at(i) += more - std::exchange(deserved, more);
            }
            return !hasGrown || queue->requested.isAtMost(queue->deserved);
        });
        bool hasShrunk = false;
        for (int i = 0; i < remaining.size(); ++i) {
            const double left = std::max(0.0, remaining[i] - given[i]);
            hasShrunk |= std::exchange(remaining.at(i), left) != left;
        }
        if (!hasShrunk || remaining.isEmpty()) return;
    }
}

/// Upstream's last digits go by the order of a map. A share that falls short of a whole amount only in some orders does
/// not for long.
void splitAtItsMost(std::vector<Queue*> queues, const Resources& total) {
    splitByWeight(queues, total);
    const auto fallsShort = [](const Queue* queue) {
        for (int i = 0; i < queue->deserved.size(); ++i)
            if (const double gap = std::ceil(queue->deserved[i]) - queue->deserved[i]; gap > 0 && gap < kLastDigits)
                return true;
        return false;
    };
    for (std::size_t turn = 1;
         turn < std::min<std::size_t>(queues.size(), 4) && std::ranges::any_of(queues, fallsShort); ++turn) {
        std::rotate(queues.begin(), queues.begin() + 1, queues.end());
        std::vector<Resources> former;
        for (Queue* queue : queues) former.push_back(std::exchange(queue->deserved, {}));
        splitByWeight(queues, total);
        for (std::size_t index = 0; index < queues.size(); ++index)
            for (int i = 0; i < former[index].size(); ++i)
                queues[index]->deserved.at(i) = std::max(queues[index]->deserved[i], former[index][i]);
    }
}

} // namespace

Queues::Queues() {
    for (const Name name : {api::kRootQueue, api::kDefaultQueue}) {
        const auto object = api::makeObject<api::VolcanoQueue>("scheduling.volcano.sh/v1beta1", "Queue", {}, name);
        if (name == api::kDefaultQueue) {
            object->parent = api::kRootQueue;
            object->allowedNamespaces = {Name("*")};
        }
        m_queues[named(name)].object = object;
    }
}

int Queues::named(Name identity) {
    const auto [entry, isNew] = m_indexes.try_emplace(identity, size());
    if (isNew) m_queues.push_back({identity});
    return entry->second;
}

const Queue* Queues::find(Name identity) const {
    const auto found = m_indexes.find(identity);
    return found != m_indexes.end() && m_queues[found->second].object ? &m_queues[found->second] : nullptr;
}

void Queues::arrange(const Policy& policy, Dimensions& dimensions) {
    m_hasOrphans = m_limitsDevices = false;
    for (Queue& queue : m_queues) queue.children.clear();
    for (int index = 0; index < size(); ++index) {
        Queue& queue = m_queues[index];
        queue.parent = queue.object && find(queue.object->parent) ? m_indexes[queue.object->parent] : -1;
        if (!queue.isVisible()) continue;
        if (queue.parent >= 0) m_queues[queue.parent].children.push_back(index);
        queue.guarantee = dimensions.read(queue.object->guarantee);
        dimensions.read(queue.object->capability);
        dimensions.read(queue.object->deserved);
        for (const auto& [key, amount] : queue.object->capability)
            m_limitsDevices |= key.view().find("deviceclass/") != std::string_view::npos;
    }
    m_limitsDevices = m_limitsDevices && policy.has(Plugin::Capacity) && policy->limitsDevices;
    for (int index = 0; index < size(); ++index) {
        std::vector<int>& lineage = m_queues[index].lineage = {index};
        if (!policy.isHierarchical() || !m_queues[index].isVisible()) continue;
        for (int up = m_queues[index].parent; up >= 0 && std::ranges::count(lineage, up) == 0; up = m_queues[up].parent)
            lineage.push_back(up);
        m_hasOrphans |= lineage.back() != kRoot;
    }
}

void Queues::setLimits(const Policy& policy, Dimensions& dimensions, const Resources& total) {
    Resources allGuarantees;
    for (Queue& queue : m_queues) {
        if (!queue.isVisible()) continue;
        allGuarantees.add(queue.guarantee);
        queue.capability = dimensions.read(queue.object->capability);
        queue.deserved = dimensions.read(queue.object->deserved);
        queue.namesDeserved.clear();
        for (int i = 0; i < dimensions.size(); ++i) {
            if (!isNamedIn(queue.object->capability, dimensions, i)) queue.capability.at(i) = kUnlimited;
            queue.namesDeserved.push_back(isNamedIn(queue.object->deserved, dimensions, i) ||
                                          isNamedIn(queue.object->guarantee, dimensions, i));
        }
    }
    if (policy.isHierarchical()) {
        // The root is unlimited in what the cluster has, unless it has a capability, and then that is all that it has.
        Queue& root = m_queues[kRoot];
        const Resources written = dimensions.read(root.object->capability);
        for (int i = 0; i < dimensions.size(); ++i)
            root.limit.at(i) = written.isEmpty() && (i <= kMemory || total[i] > 0) ? kUnlimited : written[i];
        limitChildren(kRoot);
    }
    for (Queue& queue : m_queues) {
        if (!queue.isVisible()) continue;
        if (!policy.isHierarchical()) limitWithin(queue, total, allGuarantees);
        for (int i = 0; i < dimensions.size(); ++i)
            queue.deserved.at(i) =
                std::max(queue.guarantee[i],
                         policy.isHierarchical() ? queue.deserved[i] : std::min(queue.deserved[i], queue.limit[i]));
    }
    m_sharesAreStale = true;
}

void Queues::limitChildren(int parent) {
    Resources allGuarantees;
    for (const int child : m_queues[parent].children) allGuarantees.add(m_queues[child].guarantee);
    for (const int child : m_queues[parent].children) {
        Queue& queue = m_queues[child];
        for (int i = 0; i < queue.capability.size(); ++i)
            if (queue.capability[i] == kUnlimited) queue.capability.at(i) = m_queues[parent].capability[i];
        limitWithin(queue, m_queues[parent].limit, allGuarantees);
        limitChildren(child);
    }
}

void Queues::beginSession(const Policy& policy) {
    m_sharesAreStale = true;
    m_isBroken = policy.isHierarchical() && (m_hasOrphans || std::ranges::any_of(m_queues, [](const Queue& queue) {
                                                 return queue.jobs > 0 && !queue.children.empty();
                                             }));
}

void Queues::shareOut(const Policy& policy, const Resources& total) {
    m_sharesAreStale = false;
    if (policy.has(Plugin::Proportion)) {
        std::vector<Queue*> inUse;
        for (Queue& queue : m_queues) {
            queue.deserved = {};
            if (queue.jobs > 0 && queue.object) inUse.push_back(&queue);
        }
        splitAtItsMost(inUse, total);
    }
    for (int queue = 0; queue < size(); ++queue) updateShare(policy, queue);
}

void Queues::updateShare(const Policy& policy, int index) {
    Queue& queue = m_queues[index];
    queue.share =
        policy.has(Plugin::Capacity) && queue.deserved.isEmpty() ? 1 : queue.allocated.shareOf(queue.deserved);
}

} // namespace stowage::controllers::volcano
