#include "views/forms/kinds/kinds.hpp"

#include <algorithm>

namespace stowage::views {
namespace {

using namespace spelling;

void addVolcanoQueueFields(FormBuilder& form) {
    if (form.at("kind").text() == "Queue")
        form.box("Weight", "spec.weight", kQuantity, "1", "Its part of the cluster, under the proportion plugin");

    const FieldPath guarantee("spec.guarantee.resource"), deserved("spec.deserved"), capability("spec.capability");
    std::vector<std::string> resources{"nvidia.com/gpu", "cpu", "memory"};
    for (const FieldPath* term : {&guarantee, &deserved, &capability})
        for (const manifest::Value& amount : form.at(*term).children())
            if (std::ranges::count(resources, amount.key()) == 0) resources.push_back(amount.key());
    for (const std::string& resource : resources) {
        form.section(resource);
        form.box("Guarantee", guarantee / resource, kQuantity, "none", "Kept from the others even while it is idle");
        form.box("Deserved", deserved / resource, kQuantity, "none",
                 "What it may take back from the others, under the capacity plugin");
        form.box("Capability", capability / resource, kQuantity, "no limit", "The most that it may use");
    }
}

} // namespace

std::vector<FormPage> volcanoQueueForm() {
    return {{.addFields = addVolcanoQueueFields}};
}

} // namespace stowage::views
