#include "engine/api/volcano.hpp"
#include "engine/analysis/schedulers/dialects/dialects.hpp"
#include "engine/api/names.hpp"
#include "engine/manifest/syntax/value_edits.hpp"
#include "engine/manifest/syntax/yaml_writer.hpp"

#include <algorithm>
#include <cmath>

namespace stowage::analysis::schedulers {
namespace {

using manifest::Value;

constexpr std::string_view kVolcanoVersion = "scheduling.volcano.sh/v1beta1";

/// `gang` keeps out of evictions, or no job could lose a pod that it needs, and so nothing would ever be reclaimed.
/// `capacity` is in the first tier, since the first that offers victims decides. It lets every job in, as one that it
/// kept out of a full queue could not preempt there.
constexpr std::string_view kVolcanoSetup = R"(actions: "enqueue, allocate, backfill, reclaim, preempt"
tiers:
- plugins:
  - {{name: priority}}
  - {{name: gang, enablePreemptable: false, enableReclaimable: false}}
  - {{name: conformance}}
  - {{name: capacity, enableJobEnqueued: false{0}}}
- plugins:
  - {{name: drf, enablePreemptable: false}}
  - {{name: predicates}}
  - {{name: nodeorder}}
  - name: binpack
    arguments: {{binpack.weight: 10, binpack.resources: {1}, binpack.resources.{1}: 10}}
{2})";

class VolcanoDialect final : public Dialect {
public:
    VolcanoDialect(const Account& account, Losses& losses) : Dialect(account, losses) {
        m_tiers = account.hardware.tierLabels.value_or(std::vector(account.levels.rbegin(), account.levels.rend()));
        std::erase(m_tiers, api::names::kHostname);
    }

    Name schedulerOf(const Work&) const override { return api::names::kVolcanoScheduler; }
    bool runsVolcanoJobs() const override { return true; }

    void enrol(const Work& work, Draft& draft) override {
        const Name queue = tenantOf(work).queue;
        const Hardware& hardware = account().hardware;
        draft.setInPods("schedulerName", Value::string(api::names::kVolcanoScheduler.view()));
        claimGpus(work, draft);
        if (work.deviceClasses.contains(hardware.gpuClass) || (work.gpusAsCount > 0 && !hardware.hasPluginGpus))
            lose("GPUs that are claimed count against a queue's limit, but are never deserved or reclaimed", work.key);
        if (!work.isPreemptible) draft.annotatePods("volcano.sh/preemptable", "false");
        if (work.isGenerated) {
            if (!work.isPreemptible) lose("A Demand cannot mark its pods as not preemptible", work.key);
            return draft.nameQueue(work.key.ns, queue);
        }
        if (work.shape == Work::Shape::VolcanoJob) {
            m_hasTopology |= work.closeness || work.slices;
            if (draft.form() != Draft::Form::Workload) return;
            setField(draft.object(), "spec.queue", Value::string(queue.view()));
            return setField(draft.object(), "spec.schedulerName", Value::string(api::names::kVolcanoScheduler.view()));
        }
        draft.annotatePods(api::kVolcanoQueueAnnotation.view(), queue.view());
        if (work.shape == Work::Shape::Operated) draft.annotate(api::kVolcanoQueueAnnotation.view(), queue.view());
        if (work.slices) lose("Parts of a gang are not kept close by themselves", work.key);
        if (work.gang) formGang(work, *work.gang, draft);
    }

    void install(Installation& installation) override {
        const std::vector<Tenant>& tenants = account().tenants;
        const bool isTree = !std::ranges::all_of(tenants, &Tenant::isLeaf);
        installation.setup.push_back(
            fmt::format("Each tenant is a Queue of the capacity plugin{}, with its guarantee, deserved and capability.",
                        isTree ? ", in a hierarchy" : ""));
        installation.setup.emplace_back(
            "The actions are enqueue, allocate, backfill, reclaim and preempt. The gang plugin shields no victim, or "
            "nothing could be reclaimed; so a gang can lose some of its pods and keep the rest.");
        installation.setup.push_back(fmt::format("binpack packs nodes, with ten times the weight on GPUs.{}",
                                                 m_hasTopology ? " HyperNodes keep gangs close." : ""));
        installGpuClaims(installation);
        addConfigMap(installation, "volcano-scheduler-configmap", "volcano-scheduler.conf",
                     fmt::format(kVolcanoSetup, isTree ? ", enableHierarchy: true" : "", account().hardware.gpu,
                                 m_hasTopology ? "  - {name: network-topology-aware}\n" : ""));
        if (m_hasTopology && !account().hardware.tierLabels) installDiscovery(installation);
        for (const Tenant& tenant : tenants) installation.objects.push_back(queueOf(tenant));
    }

private:
    /// Volcano does not find by their count the GPUs that DRA offers.
    void claimGpus(const Work& work, Draft& draft) {
        const Hardware& hardware = account().hardware;
        if (work.gpusAsCount == 0 || !hardware.hasDraGpus) return;
        if (hardware.hasPluginGpus)
            return lose(fmt::format("These ask for {} as a count, so they cannot have the GPUs that only DRA offers",
                                    hardware.gpu),
                        work.key);
        for (const int count : draft.claimGpus(hardware.gpu)) m_claimed.emplace(work.key.ns, count);
        // An entry is rewritten for the first of its tenants, and each needs the template.
        if (work.isGenerated) m_claimed.emplace(work.key.ns, work.gpusAsCount);
    }

    void installGpuClaims(Installation& installation) const {
        for (const auto& [ns, count] : m_claimed) {
            const Value exactly = Value::map({{"deviceClassName", Value::string(account().hardware.gpuClass.view())},
                                              {"count", Value::number(count)}});
            setField(installation.objects.emplace_back(
                         objectNamed("resource.k8s.io/v1", "ResourceClaimTemplate", Draft::templateForGpus(count), ns)),
                     "spec.spec.devices.requests",
                     Value::list({Value::map({{"name", Value::string("gpu")}, {"exactly", exactly}})}));
        }
        if (!m_claimed.empty())
            installation.setup.push_back(
                fmt::format("Pods claim the GPUs that they asked for as {}, since only DRA offers "
                            "those, and Volcano does not look for a count there.",
                            account().hardware.gpu));
    }

    /// Null where Volcano cannot tell it.
    Value topologyOf(const Work& work) {
        if (!work.closeness) return {};
        const auto label = std::ranges::find(m_tiers, work.closeness->level);
        const std::optional<int> tier =
            label == m_tiers.end() ? work.closeness->tier : static_cast<int>(label - m_tiers.begin()) + 1;
        if (!tier || (work.isReplicated && work.shape != Work::Shape::CronJob)) {
            lose(tier ? "The groups that their operator makes have no topology, so these may go anywhere"
                      : "No tier of HyperNodes is the level that these ask for, so they may go anywhere",
                 work.key);
            return {};
        }
        m_hasTopology = true;
        if (!work.closeness->isRequired) return Value::map({{"mode", Value::string("soft")}});
        return Value::map({{"mode", Value::string("hard")}, {"highestTierAllowed", Value::number(*tier)}});
    }

    void formGang(const Work& work, const Gang& gang, Draft& draft) {
        Value topology = topologyOf(work);
        // Its operator makes one for each replica.
        if (work.isReplicated && work.shape == Work::Shape::Operated) return;
        if (work.shape != Work::Shape::Operated && !gang.isShared) {
            const std::string least = std::to_string(gang.minimum);
            draft.annotateJobs("scheduling.volcano.sh/group-min-member", least);
            if (work.shape == Work::Shape::Replicas) draft.annotate("scheduling.volcano.sh/group-min-member", least);
            if (!topology.isNull()) draft.annotatePods("volcano.sh/network-topology-mode", topology["mode"].text());
            if (const Value* tier = topology.find("highestTierAllowed"))
                draft.annotatePods("volcano.sh/network-topology-highest-tier", tier->text());
            return;
        }
        Value group = objectNamed(kVolcanoVersion, "PodGroup", gang.name, work.key.ns);
        setField(group, "spec.minMember", Value::number(gang.minimum));
        setField(group, "spec.queue", Value::string(tenantOf(work).queue.view()));
        if (!work.priorityClass.empty())
            setField(group, "spec.priorityClassName", Value::string(work.priorityClass.view()));
        setField(group, "spec.networkTopology", std::move(topology));
        draft.accompany(std::move(group));
        draft.annotatePods(api::kVolcanoGroupAnnotation.view(), gang.name.view(), Draft::Pods::Members);
    }

    static void addConfigMap(Installation& installation, std::string_view name, std::string_view key,
                             std::string_view text) {
        installation.objects.emplace_back(objectNamed("v1", "ConfigMap", Name(name), Name("volcano-system")))
            .member("data")
            .set(key, Value::string(text));
    }

    void installDiscovery(Installation& installation) const {
        std::string text = "networkTopologyDiscovery:\n- source: label\n  enabled: true\n  config:\n"
                           "    networkTopologyTypes:\n      fabric:\n";
        for (auto tier = m_tiers.rbegin(); tier != m_tiers.rend(); ++tier)
            text += fmt::format("      - nodeLabel: {}\n", manifest::toFlowYaml(Value::string(tier->view())));
        addConfigMap(installation, "volcano-controller-configmap", "volcano-controller.conf",
                     text + "      - nodeLabel: kubernetes.io/hostname\n");
    }

    Value queueOf(const Tenant& tenant) {
        const Hardware& hardware = account().hardware;
        Value queue = objectNamed(kVolcanoVersion, "Queue", tenant.queue);
        Value& spec = queue.member("spec");
        if (tenant.parent >= 0) spec.set("parent", Value::string(account().tenants[tenant.parent].queue.view()));
        spec.set("reclaimable", Value::boolean(tenant.isReclaimable));
        if (const int priority = tenant.priority - lowestPriority(); priority > 0)
            spec.set("priority", Value::number(priority));
        if (tenant.guarantee > 0)
            spec.member("guarantee")
                .member("resource")
                .set(hardware.gpu.view(), amountOf(tenant.guarantee, hardware.gpu));
        spec.member("deserved").set(hardware.gpu.view(), amountOf(tenant.deserved, hardware.gpu));
        std::map<Name, double> limits = tenant.otherLimits;
        if (tenant.limit) limits[hardware.gpu] = *tenant.limit;
        // Admission refuses a capability above an ancestor's.
        for (int above = tenant.parent; above >= 0; above = account().tenants[above].parent) {
            const Tenant& ancestor = account().tenants[above];
            for (auto& [resource, most] : limits)
                most = std::min(most, resource == hardware.gpu                  ? ancestor.limit.value_or(most)
                                      : ancestor.otherLimits.contains(resource) ? ancestor.otherLimits.at(resource)
                                                                                : most);
        }
        if (tenant.limit && hardware.hasDraGpus)
            limits[Name("deviceclass/" + hardware.gpuClass.str())] = std::floor(limits[hardware.gpu]);
        for (const auto& [resource, most] : limits)
            spec.member("capability").set(resource.view(), amountOf(most, resource));
        if (tenant.weight != 1)
            lose("The capacity plugin has no weights: spare GPUs go to whoever has least for what it deserves",
                 tenant.source);
        return queue;
    }

    /// Volcano's are not negative.
    int lowestPriority() const {
        return std::min(0, std::ranges::min(account().tenants, {}, &Tenant::priority).priority);
    }

    std::vector<Name> m_tiers;                ///< The label of tier 1 first.
    std::set<std::pair<Name, int>> m_claimed; ///< A namespace, and a number of GPUs.
    bool m_hasTopology = false;
};

} // namespace

std::unique_ptr<Dialect> makeVolcanoDialect(const Account& account, Losses& losses) {
    return std::make_unique<VolcanoDialect>(account, losses);
}

} // namespace stowage::analysis::schedulers
