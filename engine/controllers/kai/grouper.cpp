#include "engine/controllers/kai/grouper.hpp"

#include "engine/controllers/api_server/admission.hpp"
#include "engine/controllers/kai/group_shapes.hpp"
#include "engine/core/text.hpp"

#include <fmt/format.h>

namespace stowage::controllers::kai {
namespace {

/// The grouper follows owners only as far as it may read them.
bool isReadable(const api::ObjectKey& key) {
    return isOneOf(key.group.view(), "apps batch kubeflow.org trainer.kubeflow.org ray.io jobset.x-k8s.io "
                                     "leaderworkerset.x-k8s.io serving.knative.dev grove.io argoproj.io run.ai "
                                     "tekton.dev kubevirt.io machinelearning.seldon.io") ||
           key.kind == "DynamoGraphDeployment";
}

/// Those whose group is their child's.
bool isPassedOver(const api::ObjectKey& key) {
    return isOneOf(key.kind.view(), "CronJob TrainJob Workflow DynamoGraphDeployment") ||
           (key.group == "run.ai" && key.kind.view().ends_with("Workload"));
}

/// Where the grouper looks for a label or an annotation: the owner, those that it was passed over for, and the pod.
class Metadata {
public:
    Metadata(const cluster::Cluster& cluster, const cluster::Pod& pod, cluster::WorkloadId owner) {
        for (; owner && !cluster[owner].isBarePod(); owner = cluster[owner].owner) {
            const api::Object& object = *cluster[owner].object;
            if (!m_labels.empty() && (!isPassedOver(object.key) || object.key.kind == "CronJob")) break;
            m_labels.push_back(&object.labels);
            m_annotations.push_back(&object.annotations);
        }
        m_owners = std::max<std::size_t>(1, m_labels.size());
        m_labels.push_back(&pod.labels);
        m_annotations.push_back(&pod.annotations);
    }

    Name label(Name key) const { return firstIn(m_labels, key); }
    Name annotation(Name key) const { return firstIn(m_annotations, key); }
    /// A template's do not count for this.
    api::kai::Placement placement() const {
        for (const api::Labels* annotations : std::span(m_annotations).first(m_owners))
            if (annotations->find(api::kai::kTopologyAnnotation)) return placementIn(*annotations);
        return {};
    }
    Name pool() const {
        for (const api::Labels* labels : m_labels)
            if (const Name pool = api::kai::nodePoolOf(*labels); !pool.empty()) return pool;
        return {};
    }

private:
    static Name firstIn(const std::vector<const api::Labels*>& all, Name key) {
        for (const api::Labels* each : all)
            if (const Name* value = each->find(key)) return *value;
        return {};
    }

    std::vector<const api::Labels*> m_labels;
    std::vector<const api::Labels*> m_annotations;
    std::size_t m_owners = 0;
};

Name queueOf(const Metadata& metadata, const cluster::Pod& pod) {
    static const Name kOfRunAi("runai/queue"), kProject("project");
    for (const Name key : {api::kai::kQueueLabel, kOfRunAi})
        if (const Name queue = metadata.label(key); !queue.empty()) return queue;
    const Name project = metadata.label(kProject), pool = api::kai::nodePoolOf(pod.labels);
    if (project.empty()) return api::kai::kDefaultQueue;
    return pool.empty() ? project : Name(fmt::format("{}-{}", project, pool));
}

Name classOf(const cluster::Cluster& cluster, const Metadata& metadata, const cluster::Pod& pod,
             const api::Object& owner) {
    static const Name kLabel("priorityClassName"), kOfRay("ray.io/priority-class-name"), kTrain("train"),
        kBuild("build"), kInference("inference");
    if (const Name ofRay = owner.labels.valueOf(kOfRay); !ofRay.empty()) return ofRay;
    const Name labelled = metadata.label(kLabel), named = labelled.empty() ? pod.shape->priorityClass : labelled;
    if (!named.empty() && priorityBesideKai(cluster, named)) return named;
    const bool serves = owner.key.kind == "Deployment" || owner.key.group == "serving.knative.dev";
    return serves ? kInference : owner.key.kind == "Notebook" ? kBuild : kTrain;
}

} // namespace

Grouping groupingOf(const cluster::Cluster& cluster, const cluster::Pod& pod) {
    Grouping grouping{pod.owner ? pod.owner : pod.root};
    for (cluster::WorkloadId above = cluster[grouping.owner].owner; above; above = cluster[above].owner) {
        if (const api::ObjectKey& key = cluster[above].object->key; !isReadable(key) || isPassedOver(key)) break;
        grouping.owner = above;
    }
    // Each step of a workflow is a job of its own.
    if (isPassedOver(cluster[grouping.owner].object->key)) grouping.suffix = Name(fmt::format("-{}", pod.id.index));
    placeInShape(cluster, pod, grouping);
    return grouping;
}

bool skipsGrouper(const cluster::Cluster& cluster, const cluster::Pod& pod) {
    static const Name kSkip("kai.scheduler/skip-podgrouper");
    if (!pod.owner && pod.annotations.find(api::kai::kGroupAnnotation)) return true;
    for (cluster::WorkloadId owner = pod.owner; owner; owner = cluster[owner].owner)
        if (cluster[owner].object->annotations.valueOf(kSkip) == "true") return true;
    return pod.annotations.valueOf(kSkip) == "true";
}

Name groupNameOf(const cluster::Cluster& cluster, const Grouping& grouping) {
    const cluster::Workload& owner = cluster[grouping.owner];
    return Name(fmt::format("pg-{}-{:08x}-{:06x}{}", owner.object->key.name, cluster[owner.root].submission,
                            owner.id.index, grouping.suffix));
}

std::shared_ptr<api::kai::PodGroup> makeGroup(World& world, const cluster::Pod& pod, const Grouping& grouping,
                                              Name name) {
    static const auto kBlank = api::makeObject<api::kai::PodGroup>("scheduling.run.ai/v2alpha2", "PodGroup", {}, {});
    static const Name kPoolLabel("kai.scheduler/node-pool"), kDelay("kai.scheduler/preemption-delay"),
        kGrace("kai.scheduler/staleness-grace-period");
    const api::Object& owner = *world.cluster[grouping.owner].object;
    const Metadata metadata(world.cluster, pod, grouping.owner);
    auto group = std::make_shared<api::kai::PodGroup>(*kBlank);
    std::tie(group->key.ns, group->key.name) = std::pair(pod.ns, name);
    group->location = owner.location;
    group->createdAt = pod.source ? pod.source->createdAt : 0;
    if (const Name pool = metadata.pool(); !pool.empty()) group->labels.set(kPoolLabel, pool);
    group->queue = queueOf(metadata, pod);
    group->priorityClass = classOf(world.cluster, metadata, pod, owner);
    if (const Name written = metadata.label(api::kai::kPreemptibilityLabel);
        isOneOf(written.view(), "preemptible non-preemptible"))
        group->preemptible = written == "preemptible";
    if (const Name delay = metadata.annotation(kDelay); !delay.empty())
        group->preemptionDelay = parseDuration(delay.view()).value_or(Duration{0});
    if (const Name grace = metadata.annotation(kGrace); !grace.empty())
        group->stalenessGrace = api::kai::parseStalenessGrace(grace.view());
    group->tree = treeOf(world, pod, grouping, {.placement = metadata.placement()});
    group->startedAt = pod.source ? pod.source->status.startedAt : 0;
    return group;
}

} // namespace stowage::controllers::kai
