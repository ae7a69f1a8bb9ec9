#include "engine/manifest/edits/kai_edits.hpp"

#include "engine/api/kai.hpp"

namespace stowage::manifest {

Value queueOfKaiChart(Name name) {
    const Value terms =
        Value::map({{"quota", Value::number(0)}, {"limit", Value::number(-1)}, {"overQuotaWeight", Value::number(1)}});
    Value spec = Value::map({{"resources", Value::map({{"gpu", terms}, {"cpu", terms}, {"memory", terms}})}});
    if (name == api::kai::kDefaultQueue) spec.set("parentQueue", Value::string("default-parent-queue"));
    return Value::map({{"apiVersion", Value::string("scheduling.run.ai/v2")},
                       {"kind", Value::string("Queue")},
                       {"metadata", Value::map({{"name", Value::string(name.view())}})},
                       {"spec", std::move(spec)}});
}

} // namespace stowage::manifest
