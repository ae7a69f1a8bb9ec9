#include "engine/analysis/schedulers/policies.hpp"

#include "engine/api/kai.hpp"
#include "engine/api/kueue.hpp"
#include "engine/api/volcano.hpp"
#include "engine/api/volcano_config.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

namespace stowage::analysis::schedulers {
namespace {

/// Of a queue's priority from 0, so that the difference of two is an int.
constexpr int kFarthest = 1'000'000'000;

class PolicyReader {
public:
    explicit PolicyReader(Account& account) : m_account(account) {}

    void read(const Item& item) {
        m_key = item.key;
        if (const auto queue = api::as<api::kueue::ClusterQueue>(item.object)) return read(*queue);
        if (const auto queue = api::as<api::VolcanoQueue>(item.object)) return read(*queue);
        if (const auto configuration = api::as<api::kueue::Configuration>(item.object)) return read(*configuration);
        if (const auto configuration = api::as<api::VolcanoConfig>(item.object)) return read(*configuration);
        if (const auto queue = api::as<api::kueue::LocalQueue>(item.object))
            return lose(queue->stop != api::kueue::StopPolicy::None || queue->weight != 1,
                        "A LocalQueue's stopPolicy and weight are left out");
        if (const auto flavor = api::as<api::kueue::ResourceFlavor>(item.object))
            return lose(!flavor->nodeTaints.empty(), "A flavor's nodeTaints are left out");
        if (const auto queue = api::as<api::kai::Queue>(item.object)) return read(*queue);
        lose(m_key.group == "kai.scheduler" && m_key.kind != "Topology",
             "KAI's own settings give way to those of each side");
    }

private:
    void lose(bool isLost, const std::string& what) {
        if (isLost) m_account.losses.note(what, m_key);
    }

    Tenant* tenant() {
        const auto found = std::ranges::find(m_account.tenants, m_key, &Tenant::source);
        return found == m_account.tenants.end() ? nullptr : &*found;
    }

    void read(const api::kueue::ClusterQueue& queue) {
        using api::kueue::Victims;
        lose(queue.strict, "StrictFIFO is left out: on every side a job that does not fit holds up nobody");
        lose(!queue.checks.empty(), "Admission checks are left out, and so nothing is provisioned ahead");
        lose(queue.ordersByUsage, "Admission by past usage is left out");
        lose(queue.stop != api::kueue::StopPolicy::None,
             "These queues admit nothing as they are written, and are open on every side");
        lose(queue.namespaces && !queue.namespaces->requirements.empty(), "A namespaceSelector is left out");
        lose(queue.withinQueue > Victims::LowerPriority || queue.preemptsWhileBorrowing ||
                 (!queue.parent.empty() && queue.withinCohort != Victims::Any) ||
                 (queue.withinQueue == Victims::Never && m_account.defaultPriority),
             "A queue's own rules of preemption give way to those of each side");
    }

    void read(const api::VolcanoQueue& queue) {
        lose(queue.nodeGroups.has_value(), "A queue's node groups are left out, so its work may use any node");
        lose(!queue.hierarchy.empty(), "The hierarchy and the weights of drf are left out");
        if (Tenant* own = tenant())
            std::tie(own->priority, own->isReclaimable) = std::pair(queue.priority, queue.reclaimable);
    }

    void read(const api::kai::Queue& queue) {
        lose(queue.preemptMinRuntime || queue.reclaimMinRuntime, "Minimum runtimes are left out");
        const int usual = api::kai::Queue().priority;
        if (Tenant* own = tenant()) own->priority = std::clamp(queue.priority, -kFarthest, kFarthest) - usual;
    }

    void read(const api::kueue::Configuration&) { lose(true, "Kueue's Configuration gives way to that of each side"); }

    void read(const api::VolcanoConfig& configuration) {
        lose(true, "Volcano's actions and plugins give way to those of each side");
        for (const api::VolcanoConfig::Entry& entry : configuration.plugins) {
            const std::string_view name = api::VolcanoConfig::kPluginNames[static_cast<std::size_t>(entry.plugin)];
            lose(isOneOf(name, "sla fairshare nodegroup group-topology-affinity resource-strategy-fit pdb"),
                 fmt::format("No side does what the plugin {} does", name));
        }
    }

    Account& m_account;
    api::ObjectKey m_key;
};

} // namespace

void readPolicies(Account& account) {
    PolicyReader reader(account);
    for (const Item& item : account.items)
        if (item.role == Item::Role::Scheduling) reader.read(item);
}

} // namespace stowage::analysis::schedulers
