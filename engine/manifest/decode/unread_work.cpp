#include "engine/manifest/decode/unread_work.hpp"

#include "engine/core/left_out.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <utility>

#include <re2/re2.h>

namespace stowage::manifest {
namespace {

/// `nvidia.com/gpu`, `gpusPerNode`, `numTPUs`; not `outputs`.
bool namesAccelerator(const std::string& text) {
    static const RE2 kWord("(^|[^a-zA-Z])(?i:v?gpu|tpu|npu|accelerator|neuron|gaudi|ascend|mig-)|"
                           "[a-z0-9](Gpu|GPU|Tpu|TPU|Accelerator)");
    return RE2::PartialMatch(text, kWord);
}

bool isAboveZero(const Value& value) {
    const auto amount = Quantity::parse(value.text());
    return amount && amount->sign() > 0;
}

bool givesCount(const Value& value) {
    return std::ranges::any_of(value.children(), [](const Value& member) {
        return isOneOf(member.key(), "count quantity amount number num") && isAboveZero(member);
    });
}

bool asksForAccelerators(const Value& value) {
    if (isAboveZero(value)) return namesAccelerator(value.key());
    if (isOneOf(value.key(), "resourceClaims resourceClaimTemplateName")) return !value.isNull();
    return givesCount(value) && (namesAccelerator(value.key()) || namesAccelerator(value["name"].text()) ||
                                 namesAccelerator(value["type"].text()));
}

bool describesPods(const Value& value) {
    if (value.key() == "containers") return !value.children().empty();
    if (value.key() == "container") return value.find("image") != nullptr;
    if (value.find("image") && (value.find("replicas") || value.find("instances"))) return true;
    return value.key() == "resources" && std::ranges::any_of(value.children(), [](const Value& amounts) {
               return amounts.find("cpu") || amounts.find("memory");
           });
}

bool hasEnded(const Value& status) {
    constexpr std::string_view kEnds = "Succeeded Complete Completed Failed";
    return isOneOf(status["phase"].text(), kEnds) ||
           std::ranges::any_of(status["conditions"].children(), [kEnds](const Value& condition) {
               return condition["status"].text() == "True" && isOneOf(condition["type"].text(), kEnds);
           });
}

} // namespace

bool holdsWork(const Value& value) {
    // These speak of GPUs and containers without asking for any.
    if (isOneOf(value.key(), "metadata status labels annotations nodeSelector matchLabels selector")) return false;
    return describesPods(value) || asksForAccelerators(value) || std::ranges::any_of(value.children(), holdsWork);
}

bool isUnreadWorkload(const Value& object) {
    const std::string& kind = object["kind"].text();
    // Rules, allowances and hardware are written in a workload's words.
    for (const std::string_view ending :
         split("Policy Quota QuotaTree Queue Class Profile Provisioner Node NodeFeature", ' '))
        if (kind.ends_with(ending)) return false;
    return !hasEnded(object["status"]) && holdsWork(object);
}

bool changesWork(const Value& kustomization) {
    const auto isElsewhere = [](const Value& path) {
        return path.text().starts_with("..") || path.text().starts_with('/') ||
               path.text().starts_with("github.com/") || path.text().find(':') != std::string::npos;
    };
    return std::ranges::any_of(kustomization.children(), [&](const Value& member) {
        if (isOneOf(member.key(), "resources bases")) return std::ranges::any_of(member.children(), isElsewhere);
        return !member.children().empty() &&
               isOneOf(member.key(), "patches patchesStrategicMerge patchesJson6902 replicas replacements components "
                                     "helmCharts generators transformers");
    });
}

void leaveOut(const Field& field, std::string_view what) {
    // Apart from the others, of which an object keeps only so many.
    Notices& notices = field.findings().notices;
    Notices others = std::exchange(notices, {});
    field.warn(what);
    others.push_back(leavingWorkOut(notices.front()));
    notices = std::move(others);
}

} // namespace stowage::manifest
