#include "engine/api/kueue.hpp"
#include "engine/analysis/schedulers/dialects/dialects.hpp"
#include "engine/analysis/schedulers/dialects/on_kube_scheduler.hpp"
#include "engine/api/names.hpp"
#include "engine/manifest/syntax/value_edits.hpp"

#include <algorithm>

namespace stowage::analysis::schedulers {
namespace {

using manifest::Value;

constexpr std::string_view kKueueVersion = "kueue.x-k8s.io/v1beta2";
/// For a resource that a queue has to cover, and has no limit of.
constexpr double kAmple = 1LL << 50;

class KueueDialect final : public OnKubeScheduler {
public:
    KueueDialect(const Account& account, Losses& losses) : OnKubeScheduler(account, losses) {
        for (const Tenant& tenant : account.tenants)
            for (const auto& limit : tenant.otherLimits) m_others.insert(limit.first);
        m_levels = account.levels;
        if (std::ranges::count(m_levels, api::names::kHostname) == 0) m_levels.push_back(api::names::kHostname);
        m_whyNoTopology = findObstacleToTopology();
    }

    bool queues(const Work& work) const override { return !work.hasUncountedClaims; }

    void enrol(const Work& work, Draft& draft) override {
        keepProfile(work, draft);
        noteUnprotected(work);
        if (queues(work))
            enqueue(work, draft);
        else
            lose("Kueue cannot count a named claim, a choice of devices or a part of one, so these are in no queue",
                 work.key);
        // A Demand makes PodGroups whoever admits its jobs.
        if (placesByTopology() && !work.isGenerated)
            askForTopology(work, draft);
        else if (!formGang(work, draft) && !(queues(work) && work.hasKueueFramework))
            lose("Nothing makes a PodGroup for each of their gangs, so their pods start one by one", work.key);
    }

    void install(Installation& installation) override {
        const bool sharesFairly =
            std::ranges::any_of(account().tenants, [](const Tenant& tenant) { return tenant.weight != 1; });
        installation.setup.emplace_back(
            "Each tenant is a ClusterQueue, and all are in one cohort. What it deserves is its nominalQuota, its limit "
            "a borrowingLimit, and its guarantee a lendingLimit.");
        installation.setup.push_back(
            fmt::format("A queue reclaims from any borrower, and preempts lower priorities of its own. {} "
                        "waitForPodsReady is on.",
                        sharesFairly ? "Fair sharing goes by the weights." : "Borrowers go by age."));
        installation.setup.push_back(
            placesByTopology() ? "Topology-aware scheduling admits a job only when there are nodes for all its pods."
                               : fmt::format("It admits by quota alone, without topology-aware scheduling, since {}.",
                                             m_whyNoTopology));
        installScheduler(installation);
        noteQueueSettings();
        installation.objects.push_back(configuration(sharesFairly));
        installFlavor(installation);
        installQueues(installation, sharesFairly);
    }

private:
    bool placesByTopology() const { return m_whyNoTopology.empty(); }

    /// A flavor with a topology has to name a label.
    std::optional<api::Labels::Entry> labelOfFlavor() const {
        const Hardware& hardware = account().hardware;
        std::optional<api::Labels::Entry> chosen;
        for (const api::Labels::Entry& label : hardware.sharedLabels)
            if ((m_others.empty() ||
                 (hardware.labelsOfAllNodes.contains(label.first) && hardware.domains.at(label.first) == 1)) &&
                (!chosen || label.first == "kubernetes.io/os"))
                chosen = label;
        return chosen;
    }

    std::string findObstacleToTopology() const {
        const Hardware& hardware = account().hardware;
        if (hardware.grows) return "an autoscaler would see no pods to buy nodes for";
        if (hardware.hasDraGpus || std::ranges::any_of(account().work, &Work::hasClaims))
            return "that does not look at DRA's devices";
        if (std::ranges::any_of(account().work, &Work::mindsNeighbours))
            return "that does not look at pods' affinity or spread";
        if (std::ranges::any_of(account().work, [](const Work& work) { return work.closeness && !work.wantsGpus; }))
            return "some work that is to be kept close has no GPUs, and so no flavor";
        for (const Name level : m_levels)
            if (!(m_others.empty() ? hardware.labelsOfGpuNodes : hardware.labelsOfAllNodes).contains(level))
                return fmt::format("not every node has the label {}", level);
        return labelOfFlavor() ? "" : "the nodes have no label in common";
    }

    void enqueue(const Work& work, Draft& draft) {
        const Name queue = tenantOf(work).queue;
        m_classes.insert(work.deviceClasses.begin(), work.deviceClasses.end());
        if (!work.mayPreempt) lose("Kueue preempts for a class whose preemptionPolicy is Never, too", work.key);
        if (work.isGenerated) return draft.nameQueue(work.key.ns, queue);
        draft.label(api::kueue::kQueueLabel.view(), queue.view());
        if (!work.hasKueueFramework) draft.labelPods(api::kueue::kQueueLabel.view(), queue.view());

        const bool isJob = work.shape == Work::Shape::Job || work.shape == Work::Shape::CronJob ||
                           (work.shape == Work::Shape::VolcanoJob && work.podSets == 1);
        if (work.shape == Work::Shape::Pod && work.gang && work.gang->isShared) {
            draft.label("kueue.x-k8s.io/pod-group-name", work.gang->name.view());
            draft.annotate("kueue.x-k8s.io/pod-group-total-count", std::to_string(membersOf(work)));
        } else if (work.gang && placesByTopology() && work.gang->minimum > 1 &&
                   (work.gang->isShared || !work.hasKueueFramework || work.key.kind == "Deployment")) {
            lose("Kueue admits these, or their pods, one by one, and not as the gang that they are in", work.key);
        } else if (work.quorum() < work.pods && isJob && isTooLarge(work)) {
            draft.annotateJobs("kueue.x-k8s.io/job-min-parallelism", std::to_string(work.quorum()));
            lose("A Job that is more than its tenant can have is admitted in part, and does not grow afterwards",
                 work.key);
        } else if (work.quorum() < work.pods && work.hasKueueFramework && work.key.kind != "Deployment") {
            lose("These may start with some of their pods, but Kueue admits them whole", work.key);
        }
    }

    /// No other is admitted in part: it would borrow all that is free, and two such reclaim from each other for ever.
    bool isTooLarge(const Work& work) const {
        return static_cast<double>(work.pods) * work.gpusAsCount >
               account().reachOf(work.tenant).value_or(account().hardware.gpus);
    }

    int membersOf(const Work& pod) {
        if (m_members.empty())
            for (const Work& work : account().work)
                if (work.shape == Work::Shape::Pod && work.gang) ++m_members[{work.key.ns, work.gang->name}];
        return m_members[{pod.key.ns, pod.gang->name}];
    }

    void askForTopology(const Work& work, Draft& draft) {
        constexpr auto kMembers = Draft::Pods::Members;
        if (const std::optional<Closeness>& closeness = work.closeness; closeness && closeness->level.empty()) {
            lose("No node label tells the tier of HyperNodes that these ask for, so they may go anywhere", work.key);
        } else if (closeness) {
            draft.annotatePods(closeness->isRequired ? "kueue.x-k8s.io/podset-required-topology"
                                                     : "kueue.x-k8s.io/podset-preferred-topology",
                               closeness->level.view(), kMembers);
            if (work.podSets == 2) draft.annotatePods("kueue.x-k8s.io/podset-group-name", "together", kMembers);
            if (work.podSets > 2 || work.key.kind == "Deployment")
                lose("Each pod set is kept close by itself, and not with the others", work.key);
        }
        if (!work.slices) return;
        const auto& [closeness, size] = *work.slices;
        if (closeness.level.empty() || !closeness.isRequired || work.podSets > 1)
            return lose("Parts of a gang are not kept close by themselves", work.key);
        draft.annotatePods("kueue.x-k8s.io/podset-slice-required-topology", closeness.level.view(), kMembers);
        draft.annotatePods("kueue.x-k8s.io/podset-slice-size", std::to_string(size), kMembers);
    }

    Value configuration(bool sharesFairly) const {
        const Hardware& hardware = account().hardware;
        Value written = objectNamed("config.kueue.x-k8s.io/v1beta2", "Configuration", Name("kueue"));
        setField(written, "waitForPodsReady.timeout", Value::string("30m"));
        setField(written, "resources.quotaCheckStrategy", Value::string("IgnoreUndeclared"));
        for (const Name deviceClass : m_classes)
            written.member("resources")
                .member("deviceClassMappings")
                .append(Value::map(
                    {{"name", Value::string((deviceClass == hardware.gpuClass ? hardware.gpu : deviceClass).view())},
                     {"deviceClassNames", Value::list({Value::string(deviceClass.view())})}}));
        if (sharesFairly)
            setField(
                written, "fairSharing.preemptionStrategies",
                Value::list({Value::string("LessThanOrEqualToFinalShare"), Value::string("LessThanInitialShare")}));
        return written;
    }

    void installFlavor(Installation& installation) const {
        Value flavor = objectNamed(kKueueVersion, "ResourceFlavor", Name("gpus"));
        if (placesByTopology()) {
            Value& topology = installation.objects.emplace_back(objectNamed(kKueueVersion, "Topology", Name("fabric")));
            for (const Name level : m_levels)
                topology.member("spec").member("levels").append(
                    Value::map({{"nodeLabel", Value::string(level.view())}}));
            const auto [key, value] = labelOfFlavor().value_or(api::Labels::Entry());
            flavor.member("spec").member("nodeLabels").set(key.view(), Value::string(value.view()));
            setField(flavor, "spec.topologyName", Value::string("fabric"));
        }
        installation.objects.push_back(std::move(flavor));
    }

    static Value quotaOf(Name resource, double nominal) {
        return Value::map({{"name", Value::string(resource.view())}, {"nominalQuota", amountOf(nominal, resource)}});
    }

    static void setQuotas(Value& holder, std::vector<Value> quotas) {
        Value covered = Value::list();
        for (const Value& quota : quotas) covered.append(quota["name"]);
        const Value flavor =
            Value::map({{"name", Value::string("gpus")}, {"resources", Value::list(std::move(quotas))}});
        setField(holder, "spec.resourceGroups",
                 Value::list({Value::map({{"coveredResources", covered}, {"flavors", Value::list({flavor})}})}));
    }

    /// What the children of `parent` deserve between them.
    double deservedBelow(int parent) const {
        double sum = 0;
        for (const Tenant& tenant : account().tenants) sum += tenant.parent == parent ? tenant.deserved : 0;
        return sum;
    }

    /// A cohort's own quota is only what it adds to its children's, and what they keep is no part of what it lends.
    Value gpuQuotaOf(int index) const {
        const Tenant& tenant = account().tenants[index];
        const Name gpu = account().hardware.gpu;
        double keptBelow = 0;
        for (const Tenant& child : account().tenants) keptBelow += child.parent == index ? child.guarantee : 0;
        Value quota = quotaOf(gpu, tenant.deserved - deservedBelow(index));
        if (tenant.limit) quota.set("borrowingLimit", amountOf(*tenant.limit - tenant.deserved, gpu));
        if (tenant.guarantee > keptBelow) quota.set("lendingLimit", amountOf(tenant.deserved - tenant.guarantee, gpu));
        return quota;
    }

    /// It is all nominal, since a queue that borrowed any resource could be reclaimed from.
    Value otherQuotaOf(int index, Name resource) const {
        double most = resource == api::names::kCpu ? 1e9 : kAmple;
        for (; index >= 0; index = account().tenants[index].parent)
            if (const auto& limits = account().tenants[index].otherLimits; limits.contains(resource))
                most = std::min(most, limits.at(resource));
        Value quota = quotaOf(resource, most);
        quota.set("borrowingLimit", Value::number(0));
        return quota;
    }

    void installQueues(Installation& installation, bool sharesFairly) {
        const std::vector<Tenant>& tenants = account().tenants;
        const Hardware& hardware = account().hardware;
        Value root = objectNamed(kKueueVersion, "Cohort", Name("cluster"));
        if (const double spare = hardware.gpus - deservedBelow(-1); spare > 0)
            setQuotas(root, {quotaOf(hardware.gpu, spare)});
        installation.objects.push_back(std::move(root));
        for (int index = 0; index < std::ssize(tenants); ++index) {
            const Tenant& tenant = tenants[index];
            Value holder = objectNamed(kKueueVersion, tenant.isLeaf ? "ClusterQueue" : "Cohort", tenant.queue);
            setField(holder, tenant.isLeaf ? "spec.cohortName" : "spec.parentName",
                     Value::string(tenant.parent < 0 ? "cluster" : tenants[tenant.parent].queue.view()));
            if (sharesFairly) setField(holder, "spec.fairSharing.weight", amountOf(tenant.weight, {}));
            std::vector quotas{gpuQuotaOf(index)};
            if (tenant.isLeaf) {
                setField(holder, "spec.namespaceSelector", Value::map());
                setField(holder, "spec.preemption.reclaimWithinCohort", Value::string("Any"));
                setField(holder, "spec.preemption.withinClusterQueue", Value::string("LowerPriority"));
                for (const Name resource : m_others) quotas.push_back(otherQuotaOf(index, resource));
            } else if (!tenant.otherLimits.empty()) {
                lose("A parent's limit of CPU or memory binds each tenant beneath it, and not their sum",
                     tenant.source);
            }
            if (!tenant.isReclaimable) lose("What a queue borrows can always be reclaimed", tenant.source);
            setQuotas(holder, std::move(quotas));
            installation.objects.push_back(std::move(holder));
            for (const Name ns : tenant.namespaces)
                setField(installation.objects.emplace_back(objectNamed(kKueueVersion, "LocalQueue", tenant.queue, ns)),
                         "spec.clusterQueue", Value::string(tenant.queue.view()));
        }
    }

    std::set<Name> m_others; ///< The resources besides GPUs that some tenant has a limit of.
    std::vector<Name> m_levels;
    std::string m_whyNoTopology;
    std::set<Name> m_classes;
    std::map<api::NamespacedName, int> m_members;
};

} // namespace

std::unique_ptr<Dialect> makeKueueDialect(const Account& account, Losses& losses) {
    return std::make_unique<KueueDialect>(account, losses);
}

} // namespace stowage::analysis::schedulers
