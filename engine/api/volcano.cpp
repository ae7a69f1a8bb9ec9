#include "engine/api/volcano.hpp"

namespace stowage::api {

Name queueMeantBy(Name reference, Name ns) {
    constexpr std::string_view kOwn = "namespace/";
    if (reference.empty()) return kDefaultQueue;
    if (reference.view().starts_with(kOwn)) return Name(fmt::format("{}/{}", ns, reference.view().substr(kOwn.size())));
    // `vision/train` is how a NamespaceQueue is known, but no workload may reach one by that.
    return reference.view().find('/') == std::string_view::npos ? reference : Name("/" + reference.str());
}

std::vector<const PodTemplate*> VolcanoJob::podTemplates() const {
    std::vector<const PodTemplate*> templates;
    for (const Task& task : tasks) templates.push_back(&task.pod);
    return templates;
}

} // namespace stowage::api
