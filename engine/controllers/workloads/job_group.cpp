#include "engine/controllers/workloads/job_group.hpp"

#include "engine/controllers/api_server/groups.hpp"
#include "engine/controllers/api_server/objects.hpp"
#include "engine/core/text.hpp"

namespace stowage::controllers {
namespace {

/// Makes the group, or gives the one that is there its minCount. Gives the pod spec with a link to it.
std::shared_ptr<const api::PodSpec> linkToGroup(Client& client, Name name, api::GroupPolicy policy,
                                                const api::PodSpec& spec) {
    const api::Object& owner = *client.self().object;
    auto group = api::makeObject<api::PodGroup>(api::groupApiVersion(std::max(36, client.cluster().release().minor())),
                                                "PodGroup", owner.key.ns, name);
    const cluster::GroupId existing = client.cluster().findGroup(cluster::Group::Kind::Pods, group->namespacedName());
    if (existing && client.cluster()[existing].object) {
        *group = *client.cluster()[existing].object;
        group->policy.minCount = policy.minCount;
    } else {
        group->location = owner.location;
        group->controller = {owner.apiVersion, owner.key.kind, owner.key.name};
        group->policy = std::move(policy);
        group->policy.priorityClass = spec.priorityClass;
        group->policy.priority = spec.priority;
    }
    applyGroupObject(client.world(), group);
    auto linked = std::make_shared<api::PodSpec>(spec);
    linked->group = {name};
    return linked;
}

std::optional<api::GroupPolicy> policyOf(const api::JobSpec& spec, const api::Release& release) {
    api::GroupPolicy policy = spec.scheduling.value_or(api::GroupPolicy());
    if (release.does(api::Trait::InfersGangOfJob) && !spec.scheduling) {
        if (spec.parallelism <= 1 || spec.completions != spec.parallelism || !spec.indexed) return std::nullopt;
        policy.gang = true;
    }
    if (policy.minCount == 0) policy.minCount = std::max(1, spec.parallelism);
    return policy;
}

/// In a snapshot the Job has its group already.
Name groupNameOf(const Client& client, const api::Job& job) {
    for (const cluster::GroupId id : client.cluster().groupsLinkedTo(job.namespacedName()))
        if (const cluster::Group& group = client.cluster()[id]; job.createdAt != 0 && group.object &&
                                                                group.object->controller &&
                                                                group.object->controller->name == job.key.name)
            return group.name;
    return Name(
        fmt::format("{}-{}", job.key.name,
                    nameSuffix(mixHash(job.key.name.hash(), static_cast<std::uint64_t>(client.self().id.index)))));
}

class ArticleGroupReconciler final : public Copyable<ArticleGroupReconciler, Reconciler> {
public:
    void reconcile(Client& client) override {
        const auto group = client.object<api::ArticleGroup>();
        const std::vector<cluster::WorkloadId> jobs = client.children();
        if (const cluster::Workload* job = jobs.empty() ? nullptr : &client.cluster()[jobs[0]]; job && job->outcome)
            return client.finish(*job->outcome, "Failed", job->blocked ? job->blocked->message : "");
        if (m_followed == group) return;

        const auto* workload = client.cluster().objects().find<api::ArticleWorkload>(group->key.ns, group->workload);
        if (!workload) {
            const std::string why = fmt::format("Its Workload {} does not exist", group->workload);
            return refuseWorkload(
                client.world(), client.self().id,
                {cluster::WaitingOn::Invalid, kFailedCreate, why, cluster::MissingObject{*group->templateSource()}});
        }
        m_followed = group;
        auto job = api::makeObject<api::Job>("batch/v1", "Job", group->key.ns, group->key.name);
        job->timing = group->timing.within(workload->timing);
        job->spec = {
            .pod = workload->pod, .parallelism = group->replicas, .completions = group->replicas, .indexed = true};
        job->spec.pod.spec = linkToGroup(client, group->key.name, group->policy, *workload->pod.spec);
        if (jobs.empty())
            client.createChild(job);
        else
            client.updateChild(jobs[0], job);
    }

private:
    std::shared_ptr<const api::ArticleGroup> m_followed;
};

} // namespace

std::shared_ptr<const api::PodSpec> provideGroup(Client& client, const api::Job& job) {
    const api::Release& release = client.cluster().release();
    if (!release.has(api::Gate::WorkloadWithJob) || !job.spec.pod.spec->group.podGroup.empty()) return nullptr;
    if (client.self().owner) {
        if (job.spec.scheduling)
            client.world().notice(client.cluster()[client.self().root].object->notice(
                Severity::Warning,
                "a Job that has a controller gets no PodGroup of its own, so its spec.scheduling does nothing"));
        return nullptr;
    }
    const std::optional<api::GroupPolicy> policy = policyOf(job.spec, release);
    return policy ? linkToGroup(client, groupNameOf(client, job), *policy, *job.spec.pod.spec) : nullptr;
}

std::unique_ptr<Reconciler> makeArticleGroupReconciler() {
    return std::make_unique<ArticleGroupReconciler>();
}

} // namespace stowage::controllers
