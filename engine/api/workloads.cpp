#include "engine/api/workloads.hpp"

namespace stowage::api {

PodSets podSetsOf(const ObjectPtr& object) {
    if (const auto pod = as<Pod>(object)) return {{kMainPodSet, {.labels = pod->labels, .spec = pod->spec}, 1}};
    const Workload* workload = asWorkload(object);
    return workload ? workload->podSets() : PodSets();
}

std::shared_ptr<Workload> StampedWorkload::withSuspension(bool value) const {
    return copyWithSuspension(*this, value);
}

PodSets ReplicatedWorkload::podSets() const {
    return {{kMainPodSet, pod, replicas}};
}

PodSets Job::podSets() const {
    return {{kMainPodSet, spec.pod, spec.podsAtOnce()}};
}

std::shared_ptr<Workload> Job::withSuspension(bool value) const {
    return copyWithSuspension(*this, value);
}

std::optional<ObjectKey> ArticleGroup::templateSource() const {
    return keyOf("workload.k8s.io", "Workload", key.ns, workload);
}

PodSets ArticleGroup::podSetsFrom(const Object& source) const {
    return {{kMainPodSet, dynamic_cast<const ArticleWorkload&>(source).pod, replicas}};
}

} // namespace stowage::api
