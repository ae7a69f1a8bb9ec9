#include "views/forms/form_builder.hpp"
#include "views/forms/kinds/kinds.hpp"

namespace stowage::views {
namespace {

void addKaiQueueFields(FormBuilder& form) {
    using namespace spelling;
    form.box("Parent", "spec.parentQueue", kWord, "none", "The queue whose share it divides with its siblings");
    form.box("Priority", "spec.priority", kNumber, "100",
             "The higher is served first, and gets what is over quota first");
    form.box("Preempt after", "spec.preemptMinRuntime", kWord, "0s", "How long its jobs are safe from its own");
    form.box("Reclaim after", "spec.reclaimMinRuntime", kWord, "0s", "How long its jobs are safe from other queues");
    for (const auto& [resource, heading] :
         {std::pair("gpu", "GPUs"), std::pair("cpu", "CPU, in thousandths"), std::pair("memory", "Memory, in MB")}) {
        const FieldPath terms = FieldPath("spec.resources") / resource;
        form.section(heading);
        form.box("Quota", terms / "quota", kNumber, "0", "What it may always take back; -1 is no bound");
        form.box("Limit", terms / "limit", kNumber, "0", "The most that it may use; -1 is no bound");
        form.box("Weight", terms / "overQuotaWeight", kNumber, "0", "Its part of what the quotas leave");
    }
}

} // namespace

std::vector<FormPage> kaiQueueForm() {
    return {{.addFields = addKaiQueueFields}};
}

} // namespace stowage::views
