#include "engine/analysis/schedulers/dialects/on_kube_scheduler.hpp"

#include "engine/api/names.hpp"
#include "engine/manifest/edits/packing_edits.hpp"
#include "engine/manifest/syntax/value_edits.hpp"

#include <algorithm>

namespace stowage::analysis::schedulers {

using manifest::Value;

Name OnKubeScheduler::schedulerOf(const Work& work) const {
    return work.profile.empty() ? api::names::kDefaultScheduler : work.profile;
}

void OnKubeScheduler::keepProfile(const Work& work, Draft& draft) {
    if (!work.profile.empty()) draft.setInPods("schedulerName", Value::string(work.profile.view()));
}

bool OnKubeScheduler::formGang(const Work& work, Draft& draft) {
    if (work.slices) lose("Parts of a gang are not kept close by themselves", work.key);
    if (!work.gang) return true;
    Name level;
    if (const std::optional<Closeness>& closeness = work.closeness) {
        if (!closeness->isRequired)
            lose("A gang cannot prefer to be close: it is placed as if it did not care", work.key);
        else if (closeness->level.empty())
            lose("No node label tells the tier of HyperNodes that these require, so they may go anywhere", work.key);
        else if (!hasPodGroups() || work.isReplicated)
            lose("Only a PodGroup of 1.36 or later can require a level, so these may go anywhere", work.key);
        else
            level = closeness->level;
    }
    if (work.gang->minimum <= 1 && level.empty()) return true;
    if (work.isReplicated || (work.isGenerated && !hasPodGroups())) return false;
    m_hasGangs = true;
    m_hasTopology |= !level.empty();
    if (work.isGenerated) return true;

    const Name name = work.gang->name;
    if (!hasPodGroups()) {
        Value group = objectNamed("scheduling.x-k8s.io/v1alpha1", "PodGroup", name, work.key.ns);
        setField(group, "spec.minMember", Value::number(work.gang->minimum));
        draft.accompany(std::move(group));
        draft.labelPods("scheduling.x-k8s.io/pod-group", name.view(), Draft::Pods::Members);
        return true;
    }
    Value group = objectNamed(api::groupApiVersion(account().hardware.minor), "PodGroup", name, work.key.ns);
    setField(group, "spec.schedulingPolicy.gang.minCount", Value::number(work.gang->minimum));
    if (!level.empty())
        setField(group, "spec.schedulingConstraints.topology",
                 Value::list({Value::map({{"key", Value::string(level.view())}})}));
    if (!work.priorityClass.empty())
        setField(group, "spec.priorityClassName", Value::string(work.priorityClass.view()));
    draft.accompany(std::move(group));
    draft.setInPods("schedulingGroup.podGroupName", Value::string(name.view()), Draft::Pods::Members);
    return true;
}

void OnKubeScheduler::noteUnprotected(const Work& work) {
    if (!work.isPreemptible) lose("Nothing marks work as not preemptible, so these can be evicted", work.key);
}

void OnKubeScheduler::noteQueueSettings() {
    for (const Tenant& tenant : account().tenants)
        if (tenant.priority != 0) lose("A queue has no priority of its own", tenant.source);
}

/// Volcano and KAI pack, and nobody would leave GPUs to be spread.
void OnKubeScheduler::pack(Installation& installation) const {
    Value resources = Value::list();
    for (const auto& [resource, weight] :
         {std::pair(api::names::kCpu, 1), {api::names::kMemory, 1}, {account().hardware.gpu, 10}})
        resources.append(Value::map({{"name", Value::string(resource.view())}, {"weight", Value::number(weight)}}));
    Value fit = Value::map({{"name", Value::string("NodeResourcesFit")}}), profile = manifest::blankSchedulerProfile();
    setField(fit, "args.scoringStrategy",
             Value::map({{"type", Value::string("MostAllocated")}, {"resources", std::move(resources)}}));
    profile.set("pluginConfig", Value::list({std::move(fit)}));
    installation.schedulerConfiguration = manifest::blankSchedulerConfiguration();
    installation.schedulerConfiguration.set("profiles", Value::list({std::move(profile)}));
    installation.setup.emplace_back("kube-scheduler packs nodes: MostAllocated, with ten times the weight on GPUs.");
}

void OnKubeScheduler::installScheduler(Installation& installation) const {
    Value& configuration = installation.schedulerConfiguration;
    if (configuration.isNull())
        pack(installation);
    else
        installation.setup.emplace_back("kube-scheduler has the document's own configuration.");
    if (!m_hasGangs) return;
    if (hasPodGroups()) {
        installation.setup.emplace_back("Each gang has a PodGroup, which kube-scheduler places whole.");
        installation.gates.emplace_back("GenericWorkload");
        if (!api::Release(account().hardware.minor).does(api::Trait::GroupsBringGangs))
            installation.gates.insert(installation.gates.end(), {"GangScheduling", "WorkloadAwarePreemption"});
        if (m_hasTopology) installation.gates.emplace_back("TopologyAwareWorkloadScheduling");
        return;
    }
    installation.setup.emplace_back(
        "Each gang has a PodGroup of the Coscheduling plugin, as this release has no other.");
    if (configuration["profiles"].children().empty())
        configuration.member("profiles").append(manifest::blankSchedulerProfile());
    const Value plugin = Value::map({{"name", Value::string("Coscheduling")}});
    for (Value& profile : itemsOf(configuration, "profiles"))
        if (Value& enabled = profile.member("plugins").member("multiPoint").member("enabled");
            std::ranges::count(enabled.children(), plugin) == 0)
            enabled.append(plugin);
}

} // namespace stowage::analysis::schedulers
