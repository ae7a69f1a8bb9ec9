#include "views/forms/kinds/kinds.hpp"

namespace stowage::views {
namespace {

using namespace spelling;

void addResourceQuotaFields(FormBuilder& form) {
    const FieldPath hard("spec.hard");
    for (const manifest::Value& limit : form.at(hard).children()) {
        form.section(limit.key());
        form.box("At most", hard / limit.key(), kQuantity, "no limit");
    }
}

} // namespace

std::vector<FormPage> resourceQuotaForm() {
    return {{.addFields = addResourceQuotaFields}};
}

} // namespace stowage::views
