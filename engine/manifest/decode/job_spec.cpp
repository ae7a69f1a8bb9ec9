#include "engine/manifest/decode/job_spec.hpp"

#include "engine/core/text.hpp"
#include "engine/manifest/decode/common.hpp"
#include "engine/manifest/decode/decoders.hpp"
#include "engine/manifest/decode/group_policy.hpp"
#include "engine/manifest/decode/pod_spec.hpp"

#include <algorithm>

namespace stowage::manifest {
namespace {

api::PodFailureRule decodeFailureRule(const Field& field) {
    constexpr std::int64_t kKilled = 137;
    field.allow("action onExitCodes onPodConditions name");
    api::PodFailureRule rule{
        field["action"].required().oneOf("Count Ignore FailIndex FailJob", api::PodFailureRule::Action::Count)};
    for (const Field& condition : field["onPodConditions"].items())
        rule.onDisruption |=
            condition["type"].text() == "DisruptionTarget" && condition["status"].text("True") == "True";
    if (const Field codes = field["onExitCodes"]) {
        const bool listed =
            std::ranges::any_of(codes["values"].items(), [](const Field& f) { return f.integer() == kKilled; });
        rule.onKill = listed == codes["operator"].required().oneOf("NotIn In", true);
    }
    return rule;
}

std::vector<std::pair<int, int>> decodeIndexes(const Field& field) {
    std::vector<std::pair<int, int>> runs;
    for (const std::string_view run : split(field.keep(Use::Term).text(), ',')) {
        const auto first = parseInteger(run.substr(0, run.find('-'))),
                   last = parseInteger(run.substr(run.find('-') + 1));
        if (first && last && *first >= 0 && *first <= *last && *last < std::numeric_limits<int>::max())
            runs.emplace_back(*first, *last);
        else
            field.fail("expected indexes such as 0-3,7");
    }
    return runs;
}

api::Job::Status decodeJobStatus(const Field& field) {
    api::Job::Status status{field["succeeded"].count(), field["failed"].count(),
                            decodeIndexes(field["completedIndexes"])};
    field["startTime"].keep(Use::Term);
    status.isRecorded = !field.value().children().empty();
    for (const Field& condition : field["conditions"].items()) {
        const std::string_view type = condition["type"].text();
        if (condition["status"].text() != "True" || !isOneOf(type, "Complete Failed")) continue;
        status.outcome = type == "Complete" ? api::Phase::Succeeded : api::Phase::Failed;
        status.message = condition["message"].keep(Use::Message).text();
    }
    return status;
}

} // namespace

api::JobSpec decodeJobSpec(const Field& field, bool indexedByDefault) {
    field.required().allow("template parallelism completions completionMode suspend backoffLimit backoffLimitPerIndex "
                           "maxFailedIndexes podFailurePolicy podReplacementPolicy activeDeadlineSeconds scheduling "
                           "successPolicy selector manualSelector ttlSecondsAfterFinished managedBy");
    api::JobSpec spec{decodePodTemplate(field["template"])};
    spec.parallelism = field["parallelism"].count(1, 0, kMostReplicas);
    spec.indexed = field["completionMode"].oneOf("NonIndexed Indexed", indexedByDefault);
    if (field["completions"] || field["parallelism"]) spec.completions = field["completions"].optionalCount();
    if (spec.indexed && !spec.completions && indexedByDefault) spec.completions = spec.parallelism;
    if (spec.indexed && !spec.completions) field["completions"].fail("is required when completionMode is Indexed");
    spec.suspended = field["suspend"].flag();
    spec.activeDeadline = field["activeDeadlineSeconds"].seconds();

    spec.backoffLimitPerIndex = field["backoffLimitPerIndex"].optionalCount();
    if (spec.backoffLimitPerIndex && !spec.indexed) field["backoffLimitPerIndex"].fail("needs completionMode: Indexed");
    spec.backoffLimit = field["backoffLimit"].count(spec.backoffLimitPerIndex ? std::numeric_limits<int>::max() : 6);
    spec.maxFailedIndexes = field["maxFailedIndexes"].optionalCount();
    spec.failureRules = field["podFailurePolicy"].allow("rules")["rules"].list(decodeFailureRule);
    spec.replacesTerminating =
        field["podReplacementPolicy"].oneOf("Failed TerminatingOrFailed", !field["podFailurePolicy"]);
    if (field["scheduling"])
        field.underGate(api::Gate::WorkloadWithJob,
                        [&] { spec.scheduling = decodeJobScheduling(field["scheduling"], spec.parallelism); });
    field["successPolicy"].notModelled("the Job succeeds only when all its completions have");
    return spec;
}

MadeObject decodeJob(const Field& root) {
    auto job = std::make_shared<api::Job>();
    job->spec = decodeJobSpec(root["spec"]);
    job->status = decodeJobStatus(root["status"]);
    if (job->spec.pod.spec->restartPolicy == api::RestartPolicy::Always)
        root["spec"]["template"]["spec"]["restartPolicy"].warn("the API server would require Never or OnFailure");
    return job;
}

} // namespace stowage::manifest
