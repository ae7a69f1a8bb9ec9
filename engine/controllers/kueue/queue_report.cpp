#include "engine/controllers/kueue/queue_report.hpp"

#include "engine/api/names.hpp"

namespace stowage::controllers::kueue {
namespace {

double inManifestUnits(Name resource, std::int64_t amount) {
    return static_cast<double>(amount) / (resource == api::names::kCpu ? 1000 : 1);
}

/// To the entry for one resource in one flavor; empty if the object lists none.
Tenancy::Path pathOf(const api::kueue::QuotaHolder& holder, Name flavor, Name resource) {
    for (std::size_t group = 0; group < holder.groups.size(); ++group) {
        const auto& flavors = holder.groups[group].flavors;
        const auto listed = std::ranges::find(flavors, flavor, &api::kueue::FlavorQuota::flavor);
        if (listed == flavors.end()) continue;
        const auto entry = std::ranges::find(listed->resources, resource, &api::kueue::ResourceQuota::resource);
        if (entry != listed->resources.end())
            return {"spec",
                    "resourceGroups",
                    std::to_string(group),
                    "flavors",
                    std::to_string(listed - flavors.begin()),
                    "resources",
                    std::to_string(entry - listed->resources.begin())};
    }
    return {};
}

class QueueReport {
public:
    QueueReport(const State& state, const cluster::Cluster& cluster, Tenancy& tenancy)
        : m_state(state), m_quotas(state.quotas), m_cluster(cluster), m_queues(tenancy.queues),
          m_work(state.queues.size()) {}

    void run() {
        std::vector<Branch> roots;
        for (Branch branch = 0; branch < m_quotas.size(); ++branch)
            if (!m_quotas[branch].parent) roots.push_back(branch);
        for (const Workload& wl : m_state.workloads) {
            if (!wl.queue || wl.stage >= Workload::Stage::Deactivated) continue;
            Work& work = m_work[*wl.queue];
            ++(wl.stage == Workload::Stage::Admitted ? work.running : work.waiting);
            work.namespaces.insert(wl.localQueue.ns);
        }
        addAll(std::move(roots), -1);
    }

private:
    struct Work {
        int running = 0;
        int waiting = 0;
        std::set<Name> namespaces;
    };

    /// Over a branch and all below it.
    struct Sums {
        bool isListed = false;
        std::int64_t used = 0;
        std::int64_t nominal = 0;
    };

    bool isQueue(Branch branch) const { return branch < m_state.queues.size(); }

    /// Null for a cohort that is only named.
    const api::kueue::QuotaHolder* objectOf(Branch branch) const {
        if (isQueue(branch)) return m_state.queues[branch].spec.get();
        return m_cluster.objects().find<api::kueue::Cohort>(m_quotas[branch].name);
    }

    void addAll(std::vector<Branch> branches, int parent) {
        std::ranges::sort(branches, {}, [this](Branch branch) { return std::pair(m_quotas[branch].name, branch); });
        for (const Branch branch : branches) {
            m_queues.push_back(describe(branch));
            m_queues.back().parent = parent;
            addAll(m_quotas[branch].children, static_cast<int>(m_queues.size()) - 1);
        }
    }

    Tenancy::Queue describe(Branch branch) const {
        const QuotaTree::Node& node = m_quotas[branch];
        const api::kueue::QuotaHolder* object = objectOf(branch);
        Tenancy::Queue queue{node.name,
                             object ? object->key : api::ObjectKey{api::kueue::kGroup, Name("Cohort"), {}, node.name},
                             object ? object->apiVersion : Name("kueue.x-k8s.io/v1beta2"), object != nullptr};
        if (m_state.sharesFairly() && node.parent) {
            queue.weight = node.weight;
            queue.weightPath = {"spec", "fairSharing", "weight"};
        }
        for (const auto& [names, slot] : m_quotas.slotsByName())
            if (const Sums sums = sumUp(branch, names.first, slot); sums.isListed)
                queue.quotas.push_back(describeQuota(branch, names.first, slot, sums));
        if (node.inCycle) queue.trouble = "its cohorts form a cycle";
        if (!isQueue(branch)) return queue;
        const Work& work = m_work[branch];
        queue.namespaces.assign(work.namespaces.begin(), work.namespaces.end());
        queue.running = work.running;
        queue.waiting = work.waiting;
        if (const auto& fault = m_state.queues[branch].fault) queue.trouble = describeFault(*fault);
        if (queue.trouble.empty() && !m_state.queues[branch].spec->namespaces)
            queue.trouble = "it has no namespaceSelector, and so takes no namespace";
        return queue;
    }

    Sums sumUp(Branch branch, Name flavor, Slot slot) const {
        const api::kueue::QuotaHolder* object = objectOf(branch);
        const QuotaTree::Cell& cell = m_quotas.cell(branch, slot);
        Sums sums{object && !pathOf(*object, flavor, m_quotas.resourceOf(slot)).empty(),
                  isQueue(branch) ? cell.usage : 0, cell.nominal};
        for (const Branch child : m_quotas[branch].children) {
            const Sums below = sumUp(child, flavor, slot);
            sums = {sums.isListed || below.isListed, sums.used + below.used,
                    std::min(kMostQuota, sums.nominal + below.nominal)};
        }
        return sums;
    }

    Tenancy::Quota describeQuota(Branch branch, Name flavor, Slot slot, const Sums& sums) const {
        const Name resource = m_quotas.resourceOf(slot);
        const QuotaTree::Cell& cell = m_quotas.cell(branch, slot);
        const auto shown = [resource](std::int64_t amount) { return inManifestUnits(resource, amount); };
        // What the branches below keep for themselves is no part of a cohort's own figures.
        const std::int64_t keptBelow = sums.nominal - cell.subtree;
        Tenancy::Quota quota{.resource = resource,
                             .flavor = flavor,
                             .used = shown(sums.used),
                             .guarantee = shown(m_quotas[branch].parent ? cell.kept + keptBelow : sums.nominal),
                             .deserved = shown(sums.nominal),
                             .limit = shown(m_quotas.maximum(branch, slot) + keptBelow),
                             .borrowed = shown(std::max<std::int64_t>(0, cell.usage - cell.subtree))};
        if (cell.lendingLimit) quota.lendingLimit = shown(*cell.lendingLimit);
        if (cell.borrowingLimit) quota.borrowingLimit = shown(*cell.borrowingLimit);

        const api::kueue::QuotaHolder* object = objectOf(branch);
        const Tenancy::Path entry = object ? pathOf(*object, flavor, resource) : Tenancy::Path();
        if (entry.empty()) return quota;
        const auto field = [&entry](const char* name) {
            Tenancy::Path path = entry;
            path.emplace_back(name);
            return path;
        };
        if (sums.nominal == cell.nominal) quota.deservedPath = field("nominalQuota");
        if (m_quotas[branch].parent) {
            quota.lendingLimitPath = field("lendingLimit");
            quota.borrowingLimitPath = field("borrowingLimit");
        }
        return quota;
    }

    const State& m_state;
    const QuotaTree& m_quotas;
    const cluster::Cluster& m_cluster;
    std::vector<Tenancy::Queue>& m_queues;
    std::vector<Work> m_work; ///< By queue.
};

} // namespace

void describeQueues(const State& state, const cluster::Cluster& cluster, Tenancy& tenancy) {
    QueueReport(state, cluster, tenancy).run();
}

std::vector<cluster::WorkloadId> findHolders(const State& state, const cluster::Cluster& cluster,
                                             const cluster::QuotaShort& shortage) {
    const auto own = state.queuesByName.find(shortage.queueName);
    if (shortage.queue.group != api::kueue::kGroup || own == state.queuesByName.end()) return {};
    const auto isLacking = [&](const Charge& charge) {
        return std::ranges::any_of(shortage.lacks, [&](const cluster::QuotaShort::Lack& lack) {
            const auto slot = state.quotas.slotsByName().find({lack.flavor, lack.resource});
            return slot != state.quotas.slotsByName().end() && slot->second == charge.slot;
        });
    };
    std::vector<Branch> queues = state.queuesUnderRoot.at(state.queues[own->second].root);
    std::stable_partition(queues.begin(), queues.end(), [&own](Branch queue) { return queue == own->second; });
    std::vector<cluster::WorkloadId> holders;
    for (const Branch queue : queues)
        for (const Queue::Holder& holder : state.queues[queue].holders)
            if (const Workload& wl = state.workloads[std::get<WorkloadRef>(holder)];
                std::ranges::any_of(wl.assignment.usage, isLacking))
                holders.push_back(cluster[wl.holders.front()].root);
    return holders;
}

} // namespace stowage::controllers::kueue
