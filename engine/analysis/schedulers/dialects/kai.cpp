#include "engine/api/kai.hpp"
#include "engine/analysis/schedulers/dialects/dialects.hpp"
#include "engine/api/names.hpp"
#include "engine/manifest/syntax/value_edits.hpp"

#include <algorithm>

namespace stowage::analysis::schedulers {
namespace {

using manifest::Value;

constexpr int kUsualQueuePriority = 100;
constexpr double kNoBound = -1;

Value kaiNumber(double number) {
    return {Value::Type::Number, fmt::format("{:.15g}", number)};
}

class KaiDialect final : public Dialect {
public:
    KaiDialect(const Account& account, Losses& losses)
        : Dialect(account, losses), m_ranksUnnamed(account.defaultPriority || !account.newPriorityClasses.empty() ||
                                                   !std::ranges::all_of(account.work, &Work::ends)) {}

    Name schedulerOf(const Work&) const override { return api::kai::kScheduler; }
    bool sharesGpus() const override { return true; }
    Name queueLabelOfClaims() const override { return api::kai::kQueueLabel; }

    void enrol(const Work& work, Draft& draft) override {
        const Name queue = tenantOf(work).queue;
        draft.setInPods("schedulerName", Value::string(schedulerOf(work).view()));
        if (work.isGenerated)
            draft.nameQueue(work.key.ns, queue);
        else
            mark(draft, "kai.scheduler/queue", queue.view());
        // Left to itself KAI would go by the priority, and by whether it is a service.
        mark(draft, "kai.scheduler/preemptibility", work.isPreemptible ? "preemptible" : "non-preemptible");
        if (m_ranksUnnamed && work.priorityClass.empty()) {
            mark(draft, "priorityClassName", kUnnamedClass);
            m_hasUnnamed = true;
        }
        if (!work.mayPreempt) lose("KAI preempts for a class whose preemptionPolicy is Never, too", work.key);
        if (work.slices) lose("Parts of a gang are not kept close by themselves", work.key);
        if (!work.isGenerated) formGang(work, draft);
    }

    void install(Installation& installation) override {
        installation.setup.emplace_back("Each tenant is a Queue. What it deserves is its quota, with its limit, and "
                                        "its weight as overQuotaWeight.");
        installation.setup.emplace_back("The settings are KAI's own: it packs, consolidates, reclaims and preempts. "
                                        "All work is preemptible, services too, unless the document says otherwise.");
        if (m_hasUnnamed)
            installation.objects.emplace_back(objectNamed("scheduling.k8s.io/v1", "PriorityClass", Name(kUnnamedClass)))
                .set("value", Value::number(0));
        if (m_hasTopology) {
            Value& topology =
                installation.objects.emplace_back(objectNamed("kai.scheduler/v1alpha1", "Topology", Name("fabric")));
            for (const Name level : account().levels)
                topology.member("spec").member("levels").append(
                    Value::map({{"nodeLabel", Value::string(level.view())}}));
        }
        Value root = objectNamed("scheduling.run.ai/v2", "Queue", Name("cluster"));
        for (const std::string_view resource : {"gpu", "cpu", "memory"})
            setAmounts(root, resource, kNoBound, kNoBound, 1);
        installation.objects.push_back(std::move(root));
        for (int index = 0; index < std::ssize(account().tenants); ++index)
            installation.objects.push_back(queueOf(index));
    }

private:
    /// For work with no class, which KAI would give its `train`, or a service its `inference`.
    static constexpr std::string_view kUnnamedClass = "no-priority-class";

    /// KAI looks at the outermost owner first, which for a part may not be in the input.
    static void mark(Draft& draft, std::string_view key, std::string_view value) {
        draft.label(key, value);
        if (draft.form() == Draft::Form::Part || draft.object()["kind"].text() != "Job") draft.labelPods(key, value);
    }

    void formGang(const Work& work, Draft& draft) {
        if (!work.gang && work.shape == Work::Shape::Operated && work.podSets > 1)
            lose("These may start with some of their pods, but KAI's own grouping decides how many", work.key);
        if (!work.gang) return;
        const Gang& gang = *work.gang;
        const Name level = work.closeness ? work.closeness->level : Name();
        const bool isRequired = work.closeness && work.closeness->isRequired;
        if (work.closeness && level.empty())
            lose("No node label tells the tier of HyperNodes that these ask for, so they may go anywhere", work.key);
        m_hasTopology |= !level.empty();
        if (work.shape == Work::Shape::Pod && gang.isShared) return groupPods(work, gang, level, isRequired, draft);

        const bool isJob = work.shape == Work::Shape::Job || work.shape == Work::Shape::CronJob ||
                           (work.shape == Work::Shape::VolcanoJob && work.podSets == 1);
        if (isJob) draft.annotateJobs("kai.scheduler/batch-min-member", std::to_string(work.quorum()));
        if (gang.isShared)
            lose("KAI groups each workload by itself, and not with the others of its gang", work.key);
        else if (work.shape == Work::Shape::Replicas && gang.minimum > 1)
            lose("KAI starts the pods of a Deployment or a StatefulSet one by one", work.key);
        else if (!isJob && work.shape != Work::Shape::Replicas && gang.minimum < work.pods)
            lose("These may start with some of their pods, but KAI's own grouping decides how many", work.key);
        if (level.empty()) return;
        const auto annotate = isJob ? &Draft::annotateJobs : &Draft::annotate;
        (draft.*annotate)("kai.scheduler/topology", "fabric");
        (draft.*annotate)(isRequired ? "kai.scheduler/topology-required-placement"
                                     : "kai.scheduler/topology-preferred-placement",
                          level.view());
    }

    void groupPods(const Work& work, const Gang& gang, Name level, bool isRequired, Draft& draft) const {
        Value group = objectNamed("scheduling.run.ai/v2alpha2", "PodGroup", gang.name, work.key.ns);
        Value& spec = group.member("spec");
        spec.set("queue", Value::string(tenantOf(work).queue.view()));
        spec.set("minMember", Value::number(gang.minimum));
        spec.set("preemptibility", Value::string(work.isPreemptible ? "preemptible" : "non-preemptible"));
        if (m_ranksUnnamed)
            spec.set("priorityClassName",
                     Value::string(work.priorityClass.empty() ? kUnnamedClass : work.priorityClass.view()));
        if (!level.empty())
            spec.set("topologyConstraint", Value::map({{"topology", Value::string("fabric")},
                                                       {isRequired ? "requiredTopologyLevel" : "preferredTopologyLevel",
                                                        Value::string(level.view())}}));
        draft.accompany(std::move(group));
        draft.annotate("pod-group-name", gang.name.view());
    }

    /// A resource that is left out has a limit of 0.
    static void setAmounts(Value& queue, std::string_view resource, double quota, double limit, double weight) {
        queue.member("spec")
            .member("resources")
            .set(resource, Value::map({{"quota", kaiNumber(quota)},
                                       {"limit", kaiNumber(limit)},
                                       {"overQuotaWeight", kaiNumber(weight)}}));
    }

    Value queueOf(int index) {
        const std::vector<Tenant>& tenants = account().tenants;
        const Tenant& tenant = tenants[index];
        Value queue = objectNamed("scheduling.run.ai/v2", "Queue", tenant.queue);
        setField(queue, "spec.parentQueue",
                 Value::string(tenant.parent < 0 ? "cluster" : tenants[tenant.parent].queue.view()));
        if (tenant.priority != 0)
            setField(queue, "spec.priority", Value::number(kUsualQueuePriority + tenant.priority));
        const std::optional<double> reach = account().reachOf(index);
        const bool isInherited = tenant.parent >= 0 && !tenant.limit && reach == account().reachOf(tenant.parent);
        setAmounts(queue, "gpu", tenant.deserved, isInherited ? kNoBound : reach.value_or(kNoBound), tenant.weight);
        std::map<Name, double> others = tenant.otherLimits;
        // In thousandths of a core, and in millions of bytes.
        for (const auto& [resource, scale] : {std::pair(api::names::kCpu, 1e3), {api::names::kMemory, 1e-6}}) {
            const auto limit = others.extract(resource);
            setAmounts(queue, resource.view(), kNoBound, limit ? limit.mapped() * scale : kNoBound, 1);
        }
        for (const auto& limit : others) lose(fmt::format("A queue has no limit of {}", limit.first), tenant.source);
        if (tenant.guarantee > 0)
            lose("A guarantee is only taken off the limit of each other tenant, so together they can use it",
                 tenant.source);
        if (!tenant.isReclaimable) lose("What a queue borrows can always be reclaimed", tenant.source);
        return queue;
    }

    bool m_ranksUnnamed; ///< It would put work with no class above or below some other.
    bool m_hasUnnamed = false;
    bool m_hasTopology = false;
};

} // namespace

std::unique_ptr<Dialect> makeKaiDialect(const Account& account, Losses& losses) {
    return std::make_unique<KaiDialect>(account, losses);
}

} // namespace stowage::analysis::schedulers
