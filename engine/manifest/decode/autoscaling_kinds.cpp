#include "engine/api/expander_config.hpp"
#include "engine/api/provisioning.hpp"
#include "engine/core/text.hpp"
#include "engine/manifest/decode/common.hpp"
#include "engine/manifest/decode/decoders.hpp"
#include "engine/manifest/decode/device_spec.hpp"
#include "engine/manifest/decode/embedded.hpp"
#include "engine/manifest/decode/pod_spec.hpp"

#include <re2/re2.h>

namespace stowage::manifest {

MadeObject decodeStoredPodTemplate(const Field& root) {
    auto stored = std::make_shared<api::StoredPodTemplate>();
    stored->pod = decodePodTemplate(root["template"]);
    return stored;
}

MadeObject decodeProvisioningRequest(const Field& root) {
    auto request = std::make_shared<api::ProvisioningRequest>();
    const Field spec = root["spec"].required().allow("provisioningClassName podSets parameters");
    request->provisioningClass = spec["provisioningClassName"].required().name();
    request->noRetry = spec["parameters"]["noRetry"].text() == "true";
    request->podSets = atMost(spec["podSets"].required(), 32).list([](const Field& set) {
        set.allow("podTemplateRef count");
        return api::ProvisioningRequest::PodSet{set["podTemplateRef"]["name"].required().name(),
                                                set["count"].required().count(1, 1, 16'384)};
    });
    for (const Field& condition : root["status"]["conditions"].items()) {
        if (condition["status"].text() != "True") continue;
        request->status.provisioned |= condition["type"].text() == "Provisioned";
        request->status.failed |= condition["type"].text() == "Failed";
        request->status.bookingExpired |= condition["type"].text() == "BookingExpired";
        if (condition["type"].text() == "CapacityRevoked")
            condition["type"].warn("CapacityRevoked is not modelled, so Kueue deactivates no workload for it");
        request->status.message = condition["message"].keep(Use::Message).text();
    }
    return request;
}

MadeObject decodeExpanderPriorities(const Field& root) {
    return decodeEmbedded(root["data"]["priorities"].required(), [](const Field& table) {
        auto priorities = std::make_shared<api::ExpanderPriorities>();
        for (const Field& entry : table.members()) {
            const std::optional<std::int64_t> priority = parseInteger(entry.key());
            if (priority)
                entry.fixKey();
            else
                entry.fail("must map whole numbers to lists of regular expressions");
            for (const Field& item : entry.items()) {
                const std::string& pattern = item.keep(Use::PoolPattern).value().text();
                if (const RE2 compiled(pattern, RE2::Quiet); !compiled.ok()) item.fail(compiled.error());
                priorities->patterns[priority.value_or(0)].push_back(pattern);
            }
        }
        return priorities;
    });
}

} // namespace stowage::manifest
