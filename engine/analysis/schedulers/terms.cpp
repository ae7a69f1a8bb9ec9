#include "engine/analysis/schedulers/terms.hpp"

#include "engine/analysis/schedulers/templates.hpp"
#include "engine/api/hami.hpp"
#include "engine/api/kai.hpp"
#include "engine/api/kueue.hpp"
#include "engine/api/names.hpp"
#include "engine/api/pod_requests.hpp"
#include "engine/api/policy.hpp"
#include "engine/api/scheduler_config.hpp"
#include "engine/api/stamped.hpp"
#include "engine/api/volcano.hpp"
#include "engine/core/text.hpp"
#include "engine/manifest/decode/kind_table.hpp"
#include "engine/topology/gpu_shares.hpp"

#include <algorithm>

namespace stowage::analysis::schedulers {
namespace {

using Shape = Work::Shape;

constexpr int kKaiLeastUnpreemptible = 100;

/// The marks that are read, and those that a scheduler writes for itself. Any other is noted as lost.
constexpr std::string_view kKnownMarks =
    "kueue.x-k8s.io/queue-name kueue.x-k8s.io/priority-class kueue.x-k8s.io/job-min-parallelism "
    "kueue.x-k8s.io/pod-group-name kueue.x-k8s.io/pod-group-total-count kueue.x-k8s.io/podset-required-topology "
    "kueue.x-k8s.io/podset-preferred-topology kueue.x-k8s.io/podset-unconstrained-topology "
    "kueue.x-k8s.io/podset-group-name kueue.x-k8s.io/podset-slice-required-topology kueue.x-k8s.io/podset-slice-size "
    "kueue.x-k8s.io/workload kueue.x-k8s.io/podset kueue.x-k8s.io/managed kueue.x-k8s.io/role-hash "
    "scheduling.k8s.io/group-name scheduling.volcano.sh/queue-name scheduling.volcano.sh/group-min-member "
    "volcano.sh/queue-name volcano.sh/preemptable volcano.sh/network-topology-mode "
    "volcano.sh/network-topology-highest-tier volcano.sh/network-topology-highest-tier-allowed "
    "scheduling.x-k8s.io/pod-group kai.scheduler/queue runai/queue kai.scheduler/batch-min-member "
    "kai.scheduler/preemptibility kai.scheduler/topology kai.scheduler/topology-required-placement "
    "kai.scheduler/topology-preferred-placement pod-group-name priorityClassName gpu-fraction gpu-memory "
    "gpu-fraction-num-devices runai-gpu-group ray.io/scheduler-name ray.io/gang-scheduling-enabled "
    "ray.io/priority-class-name";

/// An outer one wins.
void collectMarks(const manifest::Value& holder, api::Labels& marks) {
    for (const std::string_view list : {"labels", "annotations"})
        for (const manifest::Value& mark : holder[list].children())
            if (isSchedulersMark(mark.key()) && !marks.find(Name(mark.key())))
                marks.set(Name(mark.key()), Name(mark.text()));
}

Shape shapeOf(const api::ObjectPtr& object) {
    if (api::as<api::Pod>(object)) return Shape::Pod;
    if (api::as<api::Job>(object)) return Shape::Job;
    if (api::as<api::CronJob>(object)) return Shape::CronJob;
    if (api::as<api::VolcanoJob>(object)) return Shape::VolcanoJob;
    return dynamic_cast<const api::ReplicatedWorkload*>(object.get()) ? Shape::Replicas : Shape::Operated;
}

/// Null for a kind whose operator makes none.
const api::OperatorGang* operatorsGangOf(const api::Object* object) {
    if (const auto* job = dynamic_cast<const api::KubeflowJob*>(object)) return &job->gang;
    if (const auto* set = dynamic_cast<const api::LeaderWorkerSet*>(object)) return &set->gang;
    if (const auto* cluster = dynamic_cast<const api::RayCluster*>(object)) return &cluster->spec.gang;
    if (const auto* job = dynamic_cast<const api::RayJob*>(object)) return &job->cluster.gang;
    if (const auto* service = dynamic_cast<const api::RayService*>(object)) return &service->cluster.gang;
    const auto* stamped = dynamic_cast<const api::StampedWorkload*>(object);
    return stamped && stamped->gang ? &*stamped->gang : nullptr;
}

bool startsInSteps(const api::JobSetSpec& set) {
    return std::ranges::any_of(set.jobs, [](const api::ReplicatedJob& job) { return !job.dependencies.empty(); });
}

} // namespace

class TermsReader::Reading {
public:
    Reading(TermsReader& reader, const api::ObjectPtr& object, const api::Labels& marks)
        : m_reader(reader), m_survey(reader.m_survey), m_object(object), m_ns(object->key.ns), m_marks(marks),
          m_operators(operatorsGangOf(object.get())), m_volcanos(api::as<api::VolcanoJob>(object)) {}

    Terms run() {
        addPodSets(m_object);
        readSize();
        for (const api::PodSet& set : m_sets) readRequests(*set.pod.spec);
        readScheduler();
        readGroup();
        readQueue();
        readGang();
        readCloseness();
        readPriority();
        for (const auto& [key, value] : m_marks)
            if (!isOneOf(key.view(), kKnownMarks)) lose(fmt::format("{} is left out", key));
        m_terms.isBatch |= m_terms.queue || m_terms.group;
        return std::move(m_terms);
    }

private:
    void lose(std::string what) { m_terms.lost.push_back(std::move(what)); }
    Name mark(std::string_view key) const {
        const auto found = std::ranges::find_if(m_marks, [key](const auto& each) { return each.first == key; });
        return found == m_marks.end() ? Name() : found->second;
    }
    std::optional<int> countIn(std::string_view key) const {
        const std::int64_t count = parseInteger(mark(key).view()).value_or(0);
        return count > 0 && std::in_range<int>(count) ? std::optional(static_cast<int>(count)) : std::nullopt;
    }

    void addPodSets(const api::ObjectPtr& object) {
        api::PodSets sets = api::podSetsOf(object);
        const api::Workload* workload = api::asWorkload(object);
        if (const auto source = workload ? workload->templateSource() : std::nullopt)
            if (const auto found = m_survey.objects.find(*source); found != m_survey.objects.end()) {
                sets = workload->podSetsFrom(*found->second);
                m_runtime = api::as<api::TrainingRuntime>(found->second);
            }
        for (api::PodSet& set : sets)
            if (set.pod.spec) m_sets.push_back(std::move(set));
        if (const auto stamped = api::as<api::StampedWorkload>(object))
            for (const api::StampedWorkload::Part& part : stamped->parts) addPodSets(part.object);
    }

    void readSize() {
        using Life = manifest::Kind::Work::Life;
        const std::optional<manifest::Kind::Work> kind = manifest::workOf(*m_object);
        const auto stamped = api::as<api::StampedWorkload>(m_object);
        m_work.key = m_object->key;
        m_work.shape = shapeOf(m_object);
        m_work.ends = kind && kind->life == Life::Ends;
        m_work.hasKueueFramework =
            (kind && !kind->kueueFramework.empty()) || m_work.shape == Shape::CronJob || m_volcanos;
        m_work.isReplicated = m_work.shape == Shape::CronJob || api::as<api::LeaderWorkerSet>(m_object) ||
                              (stamped && (stamped->replicas || !stamped->parts.empty()));
        // A RayJob's submitter comes once the rest runs.
        if (const auto job = api::as<api::RayJob>(m_object); job && job->submitter && m_sets.size() > 1)
            m_sets.pop_back();
        m_work.podSets = static_cast<int>(m_sets.size());
        m_work.pods = 0;
        for (const api::PodSet& set : m_sets) m_work.pods += set.count;
    }

    void readRequests(const api::PodSpec& spec) {
        const Name gpu = m_survey.hardware.gpu;
        for (const auto& [resource, amount] : api::podRequests(spec)) {
            if (amount.sign() <= 0 || !api::isExtendedResource(resource)) continue;
            const bool isShare = topology::isOfShares(resource, spec) && resource != gpu;
            if (!isShare && topology::shareOfResource(resource) == 0) continue;
            m_work.wantsGpus = true;
            if (resource == gpu)
                m_work.gpusAsCount = std::max<int>(m_work.gpusAsCount, std::min<std::int64_t>(amount.units(), 1e6));
            else if (isShare)
                lose(fmt::format("{} is kept, though on a real cluster only its own scheduler could place it",
                                 resource));
            else
                lose(fmt::format("Shares are of {}, so none is set for {}", gpu, resource));
        }
        m_work.mindsNeighbours |= !spec.affinity.empty() || !spec.antiAffinity.empty() || !spec.spread.empty();
        for (const api::ClaimReference& reference : spec.claims) readClaim(reference);
        if (mark("gpu-fraction").empty() && mark("gpu-memory").empty()) return;
        m_work.wantsGpus = true;
        m_work.sharedGpus = countIn("gpu-fraction-num-devices").value_or(1);
    }

    void readClaim(const api::ClaimReference& reference) {
        m_work.hasClaims = m_work.wantsGpus = true;
        const auto made = m_survey.find<api::ResourceClaimTemplate>("resource.k8s.io", "ResourceClaimTemplate", m_ns,
                                                                    reference.claimTemplate);
        m_work.hasUncountedClaims |= !made;
        if (!reference.claim.empty()) m_work.namedClaims.push_back(reference.claim);
        if (!made) return;
        for (const api::DeviceRequest& request : made->spec->requests)
            for (const api::DeviceOption& option : request.options) {
                m_work.deviceClasses.insert(option.deviceClass);
                m_work.hasUncountedClaims |= request.prioritized || option.all || !option.capacity.empty();
            }
    }

    void readScheduler() {
        for (const api::PodSet& set : m_sets) {
            const Name name = set.pod.spec->schedulerName;
            if (name == api::names::kDefaultScheduler) continue;
            if (m_reader.m_profiles.contains(name)) {
                m_work.profile = name;
                continue;
            }
            m_terms.isBatch = true;
            if (name == api::names::kVolcanoScheduler)
                m_isForVolcano = true;
            else if (api::kai::isItsName(name))
                m_isForKai = true;
            else
                lose(fmt::format("The queues and gangs of the scheduler {} are not read", name));
        }
        m_isForVolcano |= m_volcanos || (m_operators && !m_isForKai && !m_operators->queue.empty());
    }

    void readGroup() {
        std::set<api::ObjectKey> named;
        const auto name = [&](std::string_view api, Name group) {
            if (!group.empty()) named.insert(api::keyOf(api, "PodGroup", m_ns, group));
        };
        for (const api::PodSet& set : m_sets) {
            const api::GroupLink& link = set.pod.spec->group;
            name("scheduling.k8s.io",
                 link.workload.empty() ? link.podGroup : Name(fmt::format("{}/{}", link.workload, link.podGroup)));
            if (!link.replicaKey.empty()) m_replicaKey = link.replicaKey;
            name("scheduling.volcano.sh", set.pod.annotations.valueOf(api::kVolcanoGroupAnnotation));
            name("scheduling.x-k8s.io", set.pod.labels.valueOf(Name("scheduling.x-k8s.io/pod-group")));
        }
        name("scheduling.run.ai", mark("pod-group-name"));
        if (named.size() > 1) lose("The several groups of one workload are made one");
        for (const api::ObjectKey& key : named) {
            const auto written = m_reader.m_groups.find(key);
            if (written == m_reader.m_groups.end()) {
                lose("These name a PodGroup that is not in the input, and do not wait for it");
            } else if (m_terms.group) {
                m_group.minimum += written->second.minimum;
            } else {
                m_terms.group = key;
                m_group = written->second;
            }
        }
        if (const Name group = mark("kueue.x-k8s.io/pod-group-name"); !group.empty()) {
            m_terms.group = {api::kueue::kGroup, Name("PodGroup"), m_ns, group};
            m_group.minimum = countIn("kueue.x-k8s.io/pod-group-total-count").value_or(1);
        }
        if (m_terms.group && !m_replicaKey.empty())
            m_terms.group->name = Name(fmt::format("{}/{}", m_terms.group->name, m_replicaKey));
    }

    static Name firstOf(std::initializer_list<Name> names) {
        const auto* found = std::ranges::find_if_not(names, &Name::empty);
        return found == names.end() ? Name() : *found;
    }

    void readQueue() {
        const Name named = mark(api::kueue::kQueueLabel.view());
        const bool takesDefault = m_object->createdAt == 0 && m_work.hasKueueFramework && !m_volcanos;
        const auto local = m_survey.find<api::kueue::LocalQueue>(
            api::kueue::kGroup.view(), "LocalQueue", m_ns, named.empty() && takesDefault ? Name("default") : named);
        const Name others =
            m_isForKai ? firstOf({m_group.queue, mark("kai.scheduler/queue"), mark("runai/queue"),
                                  m_object->labels.valueOf(Name("project")), Name("default-queue")})
            : m_isForVolcano
                ? firstOf({m_volcanos ? m_volcanos->queue : Name(), m_group.queue,
                           m_operators ? m_operators->queue : Name(), mark(api::kVolcanoQueueAnnotation.view())})
                : Name();
        if (m_isForKai) m_terms.queue = api::keyOf("scheduling.run.ai", "Queue", {}, others);
        if (m_isForVolcano)
            m_terms.queue = api::keyOf("scheduling.volcano.sh", "Queue", {}, api::queueMeantBy(others, m_ns));
        if (!local && named.empty()) return;
        if (!others.empty()) lose("These are in two schedulers' queues, and only Kueue's counts");
        m_work.wasInKueue = true;
        m_terms.queue = {api::kueue::kGroup, Name("ClusterQueue"), {}, local ? local->clusterQueue : Name("?")};
        if (const auto queue = m_survey.objects.find(*m_terms.queue); queue != m_survey.objects.end())
            readFlavors(*api::as<api::kueue::ClusterQueue>(queue->second));
    }

    void readFlavors(const api::kueue::ClusterQueue& queue) {
        for (const api::kueue::ResourceGroup& group : queue.groups) {
            const auto isAsked = [&](Name resource) {
                return std::ranges::any_of(m_sets, [&](const api::PodSet& set) {
                    return api::podRequests(*set.pod.spec).find(resource) ||
                           (m_work.hasClaims && resource == m_survey.hardware.gpu);
                });
            };
            if (std::ranges::none_of(group.covered, isAsked)) continue;
            for (const api::kueue::FlavorQuota& quota : group.flavors) {
                const auto flavor = m_survey.find<api::kueue::ResourceFlavor>(api::kueue::kGroup.view(),
                                                                              "ResourceFlavor", {}, quota.flavor);
                if (!flavor) continue;
                std::ranges::copy(flavor->tolerations, std::back_inserter(m_work.tolerations));
                if (group.flavors.size() == 1)
                    m_work.nodeSelector.setAll(flavor->nodeLabels);
                else if (!flavor->nodeLabels.empty())
                    lose("These could have one of several flavors, and are kept to the nodes of none");
            }
        }
    }

    /// 0 for work whose pods start one by one.
    int minimumOfGang() const {
        if (m_terms.group) return m_group.minimum;
        if (m_volcanos) return m_volcanos->minAvailable;
        for (const std::string_view key : {"scheduling.volcano.sh/group-min-member", "kai.scheduler/batch-min-member",
                                           "kueue.x-k8s.io/job-min-parallelism"})
            if (const std::optional<int> count = countIn(key)) return *count;
        if (const auto job = api::as<api::Job>(m_object); job && job->spec.scheduling && job->spec.scheduling->gang)
            return job->spec.scheduling->minCount > 0 ? job->spec.scheduling->minCount : m_work.pods;
        if (const auto job = api::as<api::MpiJob>(m_object); job && job->waitsForWorkers) return job->worker.replicas;
        if (const auto stamped = api::as<api::StampedWorkload>(m_object);
            stamped && !std::ranges::all_of(stamped->roles, &Name::empty, &api::StampedWorkload::Role::startsAfter))
            return 0;
        if (m_operators) return m_operators->minMember.value_or(m_work.pods);
        if (const auto set = api::as<api::JobSet>(m_object)) return startsInSteps(set->spec) ? 0 : m_work.pods;
        if (m_runtime) return startsInSteps(m_runtime->set) ? 0 : m_work.pods;
        const bool isLockstep = std::ranges::any_of(m_sets, [this](const api::PodSet& set) {
            return set.pod.timing.within(m_object->timing).lockstep.value_or(false);
        });
        return isLockstep || (m_work.wasInKueue && (m_work.ends || m_work.shape == Shape::CronJob)) ? m_work.pods : 0;
    }

    void readGang() {
        if (const auto job = api::as<api::Job>(m_object); job && job->spec.scheduling)
            for (std::string& what : lossesOf(*job->spec.scheduling)) lose(std::move(what));
        const bool isExclusive = std::ranges::any_of(
            m_object->annotations, [](const auto& each) { return each.first.view().ends_with("exclusive-topology"); });
        m_work.mindsNeighbours |= isExclusive;
        if (isExclusive)
            lose("With exclusive-topology the other pods come only once the leader has a node, so a scheduler that "
                 "waits for the whole group may never start it");
        const int minimum = isExclusive && !m_terms.group ? 0 : minimumOfGang();
        if (minimum > 1 || (minimum == 1 && m_work.pods > 1)) m_work.gang = {m_work.key.name, minimum};
    }

    Closeness closenessOf(const api::NetworkTopology& topology) const {
        return closenessOfTier(m_survey.hardware, topology.isSoft, topology.highestTier, topology.highestTierName);
    }

    void readCloseness() {
        std::optional<Closeness>& closeness = m_work.closeness = m_group.closeness;
        if (const auto job = api::as<api::Job>(m_object);
            job && job->spec.scheduling && !job->spec.scheduling->topologyKey.empty())
            closeness = {job->spec.scheduling->topologyKey};
        const std::optional<int> tier = countIn("volcano.sh/network-topology-highest-tier");
        if (const Name mode = mark("volcano.sh/network-topology-mode"); tier || !mode.empty())
            closeness = closenessOf({lowered(mode.view()) == "soft", tier});
        if (m_operators && m_operators->topology) closeness = closenessOf(*m_operators->topology);
        if (m_volcanos && m_volcanos->topology) closeness = closenessOf(*m_volcanos->topology);
        const Name required = firstOf({mark("kueue.x-k8s.io/podset-required-topology"),
                                       mark("kai.scheduler/topology-required-placement")}),
                   preferred = firstOf({mark("kueue.x-k8s.io/podset-preferred-topology"),
                                        mark("kai.scheduler/topology-preferred-placement")});
        if (!required.empty() || !preferred.empty()) closeness = {firstOf({required, preferred}), !required.empty()};
        for (const auto& topology : closeness ? m_reader.m_kaiTopologies : decltype(m_reader.m_kaiTopologies)())
            for (const api::kai::Topology::Level& level : topology->levels)
                if (m_isForKai && !level.alias.empty() && level.alias == closeness->level)
                    closeness->level = level.label;
        if (!required.empty() && !preferred.empty()) lose("Beside a required level, a preferred one is left out");
        if (m_sets.size() > 1 && !mark("kueue.x-k8s.io/podset-required-topology").empty() &&
            mark("kueue.x-k8s.io/podset-group-name").empty())
            lose("A level that one pod set requires is required of the whole workload");

        if (const Name level = mark("kueue.x-k8s.io/podset-slice-required-topology"); !level.empty())
            m_work.slices = {{level},
                             countIn("kueue.x-k8s.io/podset-slice-size").value_or(m_sets[0].podsPerJob.value_or(1))};
        for (const api::VolcanoJob::Task& task : m_volcanos ? m_volcanos->tasks : decltype(m_volcanos->tasks)())
            if (task.partitions && task.partitions->topology)
                m_work.slices = {closenessOf(*task.partitions->topology), task.partitions->size};
    }

    std::shared_ptr<const api::PriorityClass> classNamed(Name name) const {
        return m_survey.find<api::PriorityClass>("scheduling.k8s.io", "PriorityClass", {}, name);
    }

    void takeNewClass(std::string name, int value) {
        while (classNamed(Name(name))) name += "-2";
        m_work.priorityClass = Name(name);
        m_work.priority = m_reader.m_account.newPriorityClasses[m_work.priorityClass] = value;
    }

    Name usualClassOfKai() const {
        const api::ObjectKey& key = m_object->key;
        const bool serves = key.kind == "Deployment" || key.group.view().starts_with("serving.");
        return Name(serves ? "inference" : key.kind == "Notebook" ? "build" : "train");
    }

    void readPriority() {
        Name own;
        for (const api::PodSet& set : m_sets) own = firstOf({own, set.pod.spec->priorityClass});
        const Name ofKai = m_isForKai ? firstOf({mark("priorityClassName"), own, usualClassOfKai()}) : Name();
        const Name ofOperator = m_operators ? m_operators->priorityClass : Name();
        for (const Name name : {m_group.priorityClass, ofKai, ofOperator, own, m_reader.m_defaultClass}) {
            const auto found = classNamed(name);
            if (!found) continue;
            std::tie(m_work.priorityClass, m_work.priority, m_work.mayPreempt) =
                std::tuple(name, found->value, found->mayPreempt);
            break;
        }
        if (m_work.priorityClass.empty()) m_work.priorityClass = own;
        // The other sides do not have the classes that KAI's chart installs.
        const Name charts = firstOf({m_group.priorityClass, ofKai});
        const std::optional<int> usual = m_isForKai ? api::kai::priorityInChart(charts) : std::nullopt;
        if (usual && !classNamed(charts)) takeNewClass(charts.str(), *usual);
        if (const auto kueues = m_survey.find<api::kueue::WorkloadPriorityClass>(
                api::kueue::kGroup.view(), "WorkloadPriorityClass", {}, mark("kueue.x-k8s.io/priority-class")))
            takeNewClass(kueues->key.name.str(), kueues->value);
        // The pods of a group have to agree with it.
        m_work.movesPriority = std::ranges::any_of(m_sets, [this](const api::PodSet& set) {
            return firstOf({set.pod.spec->priorityClass, m_reader.m_defaultClass}) != m_work.priorityClass;
        });
        if (std::ranges::any_of(m_sets, [own](const api::PodSet& set) {
                return firstOf({set.pod.spec->priorityClass, own}) != own;
            }))
            lose("The pods of one workload have one priority: that of the first");

        if (const Name said = mark("kai.scheduler/preemptibility"); m_isForKai)
            m_work.isPreemptible = m_group.isPreemptible.value_or(
                said.empty() ? m_work.priority < kKaiLeastUnpreemptible : said == "preemptible");
        if (const Name said = mark("volcano.sh/preemptable"); m_isForVolcano && !said.empty())
            m_work.isPreemptible = isOneOf(said.view(), "1 t T true True TRUE");
    }

    TermsReader& m_reader;
    const Survey& m_survey;
    api::ObjectPtr m_object;
    Name m_ns;
    const api::Labels& m_marks;
    const api::OperatorGang* m_operators;
    std::shared_ptr<const api::VolcanoJob> m_volcanos;
    std::shared_ptr<const api::TrainingRuntime> m_runtime;
    api::PodSets m_sets;
    WrittenGroup m_group;
    Name m_replicaKey;
    bool m_isForVolcano = false;
    bool m_isForKai = false;
    Terms m_terms;
    Work& m_work = m_terms.work;
};

api::Labels marksOf(manifest::Value workload) {
    api::Labels marks;
    for (const manifest::Value* holder : {&workload["metadata"], &workload["spec"]["jobTemplate"]["metadata"]})
        collectMarks(*holder, marks);
    // A TrainJob has those of its JobSet there.
    collectMarks(workload["spec"], marks);
    forEachPod(workload, [&marks](const PodPlace& pod) {
        if (pod.metadata) collectMarks(*pod.metadata, marks);
    });
    return marks;
}

api::Labels marksOf(const api::Workload& workload) {
    api::Labels marks;
    const api::PodTemplate pod = workload.podSets().front().pod;
    for (const api::Labels* list : {&pod.annotations, &pod.labels, &workload.annotations, &workload.labels})
        for (const auto& [key, value] : *list)
            if (isSchedulersMark(key.view())) marks.set(key, value);
    return marks;
}

TermsReader::TermsReader(const Survey& survey, const WrittenGroups& groups, Account& account)
    : m_survey(survey), m_groups(groups),
      m_account(account), m_profiles{api::gkePackingProfile().schedulerName, api::hami::kScheduler},
      m_kaiTopologies(survey.all<api::kai::Topology>()) {
    for (const auto& configuration : survey.all<api::SchedulerConfiguration>())
        for (const api::SchedulerProfile& profile : configuration->profiles) m_profiles.insert(profile.schedulerName);
    if (!survey.all<api::kueue::WorkloadPriorityClass>().empty()) account.defaultPriority = 0;
    for (const auto& each : survey.all<api::PriorityClass>()) {
        account.defaultPriority = each->globalDefault ? each->value : account.defaultPriority.value_or(0);
        if (each->globalDefault) m_defaultClass = each->key.name;
    }
}

Terms TermsReader::read(const api::ObjectPtr& object, const api::Labels& marks) {
    return Reading(*this, object, marks).run();
}

} // namespace stowage::analysis::schedulers
