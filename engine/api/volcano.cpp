#include "engine/api/volcano.hpp"

namespace stowage::api {

Name queueMeantBy(Name reference, Name ns) {
    constexpr std::string_view kOwn = "namespace/";
    if (reference.empty()) return kDefaultQueue;
    if (reference.view().starts_with(kOwn)) return Name(fmt::format("{}/{}", ns, reference.view().substr(kOwn.size())));
    // `vision/train` is how a NamespaceQueue is known, but no workload may reach one by that.
    return reference.view().find('/') == std::string_view::npos ? reference : Name("/" + reference.str());
}

PodSets VolcanoJob::podSets() const {
    PodSets sets;
    for (const Task& task : tasks) sets.push_back({task.name, task.pod, task.replicas});
    return sets;
}

} // namespace stowage::api
