#include "views/forms/kinds/kinds.hpp"

namespace stowage::views {
namespace {

using namespace spelling;

void addFlavorQuotas(FormBuilder& form, const FieldPath& flavor) {
    const FieldPath resources = flavor / "resources";
    for (std::size_t i = 0; i < form.at(resources).children().size(); ++i) {
        const FieldPath quota = resources.item(i);
        form.section(form.at(quota / "name").text() + " · " + form.at(flavor / "name").text());
        form.box("Nominal quota", quota / "nominalQuota", kQuantity, "", "What it may take back from the others");
        form.box("Borrowing limit", quota / "borrowingLimit", kQuantity, "no limit",
                 "The most that it may use beyond its nominal quota");
        form.box("Lending limit", quota / "lendingLimit", kQuantity, "no limit",
                 "The most of its nominal quota that the others may use");
    }
}

void addKueueQuotaFields(FormBuilder& form) {
    form.box("Weight", "spec.fairSharing.weight", kQuantity, "1", "Its part of what is lent, under fair sharing");
    const FieldPath groups("spec.resourceGroups");
    for (std::size_t group = 0; group < form.at(groups).children().size(); ++group) {
        const FieldPath flavors = groups.item(group) / "flavors";
        for (std::size_t i = 0; i < form.at(flavors).children().size(); ++i) addFlavorQuotas(form, flavors.item(i));
    }
}

} // namespace

std::vector<FormPage> kueueQuotaForm() {
    return {{.addFields = addKueueQuotaFields}};
}

} // namespace stowage::views
