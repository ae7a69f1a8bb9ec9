#include "engine/core/text.hpp"
#include "engine/manifest/decode/common.hpp"
#include "engine/manifest/decode/decoders.hpp"
#include "engine/manifest/decode/job_spec.hpp"
#include "engine/manifest/decode/operator_parts.hpp"

#include <algorithm>

namespace stowage::manifest {
namespace {

using api::ReplicatedJob;

api::JobTemplate decodeJobTemplate(const Field& field, bool indexedByDefault) {
    const Field metadata = field.required().allow("metadata spec")["metadata"];
    return {decodeLabels(metadata["labels"]), decodeJobSetAnnotations(metadata["annotations"]),
            decodeTiming(metadata["annotations"]), decodeJobSpec(field["spec"], indexedByDefault)};
}

std::size_t positionOf(const Field& name, const std::vector<ReplicatedJob>& jobs) {
    return static_cast<std::size_t>(std::ranges::find(jobs, name.required().name(), &ReplicatedJob::name) -
                                    jobs.begin());
}

ReplicatedJob decodeReplicatedJob(const Field& field, const std::vector<ReplicatedJob>& earlier, bool inOrder) {
    field.allow("name groupName replicas template dependsOn");
    if (positionOf(field["name"], earlier) < earlier.size()) field["name"].fail("is used twice");
    ReplicatedJob replicated{field["name"].name(), field["replicas"].count(1, 0, kMostReplicas),
                             decodeJobTemplate(field["template"], true)};
    if (api::PodTemplate& pod = replicated.job.spec.pod;
        !field["template"]["spec"]["template"]["spec"]["restartPolicy"]) {
        auto spec = std::make_shared<api::PodSpec>(*pod.spec);
        spec->restartPolicy = api::RestartPolicy::OnFailure;
        pod.spec = std::move(spec);
    }
    for (const Field& dependency : field["dependsOn"].items()) {
        const std::size_t on = positionOf(dependency.allow("name status")["name"], earlier);
        if (on == earlier.size()) dependency["name"].fail("must name a replicated job that is listed earlier");
        if (inOrder) dependency.fail("cannot be used with startupPolicyOrder: InOrder");
        replicated.dependencies.push_back({on, dependency["status"].required().oneOf("Ready Complete", false)});
    }
    replicated.isInOrder = inOrder;
    for (std::size_t on = 0; inOrder && on < earlier.size(); ++on) replicated.dependencies.push_back({on});
    return replicated;
}

std::vector<Name> decodeTargetJobs(const Field& policy, const std::vector<ReplicatedJob>& jobs) {
    for (const Field& target : policy["targetReplicatedJobs"].items())
        if (positionOf(target, jobs) == jobs.size()) target.fail("is not the name of a replicated job");
    return policy["targetReplicatedJobs"].names();
}

void decodeFailurePolicy(const Field& field, api::JobSetSpec& spec) {
    using Action = api::JobSetSpec::FailureRule::Action;
    field.allow("maxRestarts restartStrategy rules");
    spec.hasFailurePolicy = static_cast<bool>(field);
    spec.maxRestarts = field["maxRestarts"].count();
    const int strategy = field["restartStrategy"].oneOf("Recreate BlockingRecreate InPlaceRestart", 0);
    spec.blockingRestart = strategy == 1;
    if (strategy == 2) field["restartStrategy"].notModelled("a restart recreates the Jobs");
    for (const Field& rule : field["rules"].items()) {
        rule.allow("name action onJobFailureReasons onJobFailureMessagePatterns targetReplicatedJobs");
        rule["onJobFailureMessagePatterns"].notModelled("the rule matches any message");
        spec.failureRules.push_back(
            {rule["action"].required().oneOf("FailJobSet RestartJobSet RestartJobSetAndIgnoreMaxRestarts RestartJob "
                                             "RestartJobAndIgnoreMaxRestarts",
                                             Action::RestartAll),
             rule["onJobFailureReasons"].names(), decodeTargetJobs(rule, spec.jobs)});
    }
}

} // namespace

api::Labels decodeJobSetAnnotations(const Field& field) {
    field["alpha.jobset.sigs.k8s.io/node-selector"].notModelled("exclusive topology works by pod affinity");
    return decodeAnnotations(field);
}

api::JobSetSpec decodeJobSetSpec(const Field& field) {
    field.required().allow("replicatedJobs network successPolicy failurePolicy startupPolicy suspend coordinator "
                           "managedBy ttlSecondsAfterFinished volumeClaimPolicies");
    field["volumeClaimPolicies"].notModelled("its volume claims are not made");
    api::JobSetSpec spec;
    const bool inOrder =
        field["startupPolicy"].allow("startupPolicyOrder")["startupPolicyOrder"].oneOf("AnyOrder InOrder", false);
    std::int64_t pods = 0;
    for (const Field& job : field["replicatedJobs"].required().items()) {
        spec.jobs.push_back(decodeReplicatedJob(job, spec.jobs, inOrder));
        pods += std::int64_t{spec.jobs.back().replicas} * std::max(1, spec.jobs.back().job.spec.parallelism);
    }
    checkPodCount(field["replicatedJobs"], pods);
    spec.suspended = field["suspend"].flag();
    const Field success = field["successPolicy"].allow("operator targetReplicatedJobs");
    spec.succeedsWithAny = success["operator"].oneOf("All Any", false);
    spec.successTargets = decodeTargetJobs(success, spec.jobs);
    decodeFailurePolicy(field["failurePolicy"], spec);
    return spec;
}

MadeObject decodeJobSet(const Field& root) {
    auto set = std::make_shared<api::JobSet>();
    decodeJobSetAnnotations(root["metadata"]["annotations"]);
    set->spec = decodeJobSetSpec(root["spec"]);
    set->restarts = root["status"]["restarts"].count();
    set->countedRestarts = root["status"]["restartsCountTowardsMax"].count();
    set->end = decodeRecordedEnd(root["status"]);
    return set;
}

MadeObject decodeCronJob(const Field& root) {
    auto cron = std::make_shared<api::CronJob>();
    const Field spec = root["spec"].required().allow("schedule timeZone jobTemplate concurrencyPolicy suspend "
                                                     "startingDeadlineSeconds successfulJobsHistoryLimit "
                                                     "failedJobsHistoryLimit");
    if (const auto schedule = api::CronSchedule::parse(spec["schedule"].required().keep(Use::Term).text("@daily")))
        cron->schedule = *schedule;
    else
        spec["schedule"].fail(schedule.error());
    if (!isOneOf(spec["timeZone"].text("UTC"), "UTC Etc/UTC"))
        spec["timeZone"].notModelled("the schedule is read in UTC");
    cron->job = decodeJobTemplate(spec["jobTemplate"], false);
    cron->concurrency = spec["concurrencyPolicy"].oneOf("Allow Forbid Replace", cron->concurrency);
    cron->suspended = spec["suspend"].flag();
    cron->startingDeadline = spec["startingDeadlineSeconds"].seconds();
    cron->successesKept = spec["successfulJobsHistoryLimit"].count(cron->successesKept);
    cron->failuresKept = spec["failedJobsHistoryLimit"].count(cron->failuresKept);
    return cron;
}

} // namespace stowage::manifest
