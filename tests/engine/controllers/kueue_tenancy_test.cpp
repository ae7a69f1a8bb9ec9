#include "engine/manifest/document/builtin_files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/runs.hpp"

#include <fmt/ranges.h>

namespace stowage::test {
namespace {

using namespace std::chrono_literals;
using controllers::Tenancy;
using Lines = std::vector<std::string>;

Tenancy sampleAt(Time time) {
    const auto sample = manifest::builtinFilesUnder("samples/tenants/kueue-cohort.yaml").at(0);
    return runTo(documentOf(std::string(sample.text)), time).tenancy();
}

Lines queuesOf(const Tenancy& tenancy) {
    Lines lines;
    for (const Tenancy::Queue& queue : tenancy.queues) {
        const Tenancy::Quota& gpus = queue.quotas.at(0);
        lines.push_back(fmt::format("{} under {}: uses {} of {}, borrows {}, keeps {}, at most {}; {} run, {} wait",
                                    queue.name, queue.parent, gpus.used, *gpus.deserved, gpus.borrowed, gpus.guarantee,
                                    *gpus.limit, queue.running, queue.waiting));
    }
    return lines;
}

Lines turnsOf(const Tenancy& tenancy) {
    Lines lines;
    for (const Tenancy::Turn& turn : tenancy.turns)
        lines.push_back(fmt::format("{}:{}", turn.workload.name, turn.rule));
    return lines;
}

std::string kueueObject(std::string_view kind, std::string_view name, std::string_view rest) {
    return fmt::format("---\n{{apiVersion: kueue.x-k8s.io/v1beta2, kind: {}, metadata: {{name: {}}}, {}}}\n", kind,
                       name, rest);
}

std::string queue(std::string_view name, int nominal, std::string_view more = "") {
    return kueueObject("LocalQueue", name, fmt::format("spec: {{clusterQueue: {}}}", name)) +
           kueueObject("ClusterQueue", name,
                       fmt::format("spec: {{cohortName: all, namespaceSelector: {{}}, resourceGroups: [{{"
                                   "coveredResources: [cpu], flavors: [{{name: any, resources: [{{name: cpu, "
                                   "nominalQuota: {}}}]}}]}}], {}}}",
                                   nominal, more));
}

std::string job(std::string_view name, std::string_view queue, int cores, int minute, std::string_view labels = "") {
    return fmt::format(
        "---\n{{apiVersion: batch/v1, kind: Job, metadata: {{name: {}, annotations: {{stowage/submit-at: "
        "{}m}}, labels: {{kueue.x-k8s.io/queue-name: {}, {}}}}}, spec: {{template: {{spec: {{"
        "restartPolicy: Never, containers: [{{name: main, resources: {{requests: {{cpu: {}}}}}}}]}}}}}}}}\n",
        name, minute, queue, labels, cores);
}

} // namespace

TEST_CASE("Kueue's cohort shows what is borrowed, and then reclaimed", "[tenancy][kueue]") {
    CHECK(queuesOf(sampleAt(40min)) ==
          Lines{"research under -1: uses 56 of 64, borrows 0, keeps 64, at most 64; 0 run, 0 wait",
                "speech under 0: uses 0 of 32, borrows 0, keeps 8, at most 64; 0 run, 0 wait",
                "vision under 0: uses 56 of 32, borrows 24, keeps 0, at most 56; 3 run, 1 wait"});
    const Tenancy reclaimed = sampleAt(70min);
    CHECK(queuesOf(reclaimed) ==
          Lines{"research under -1: uses 64 of 64, borrows 0, keeps 64, at most 64; 0 run, 0 wait",
                "speech under 0: uses 32 of 32, borrows 0, keeps 8, at most 64; 2 run, 0 wait",
                "vision under 0: uses 32 of 32, borrows 0, keeps 0, at most 56; 1 run, 3 wait"});
    // Victims queue again with their old age.
    CHECK(turnsOf(reclaimed) == Lines{"detector:age", "segmenter:age", "ablation:"});

    const Tenancy::Quota& speech = reclaimed.queues[1].quotas[0];
    CHECK(fmt::to_string(fmt::join(speech.deservedPath, ".")) ==
          "spec.resourceGroups.0.flavors.0.resources.0.nominalQuota");
    CHECK(speech.lendingLimit == 24);
    CHECK(reclaimed.queues[0].quotas[0].deservedPath.empty());
}

TEST_CASE("Kueue's turns name the rule that puts each ahead of the next", "[tenancy][kueue]") {
    const std::string configuration = "---\n{apiVersion: config.kueue.x-k8s.io/v1beta2, kind: Configuration, ";
    const std::string fair = configuration + "fairSharing: {preemptionStrategies: [LessThanInitialShare]}}\n";
    const std::string high = "kueue.x-k8s.io/priority-class: high";
    struct Case {
        std::string name;
        std::string yaml;
        Lines want;
    };
    // In each, the job `full` has taken all of the cohort's 8 cores.
    const Case cases[] = {
        {"priority, then age",
         queue("a", 8) + job("old", "a", 1, 1) + job("new", "a", 1, 2) + job("urgent", "a", 1, 3, high),
         {"urgent:priority", "old:age", "new:"}},
        {"an owner before a borrower of higher priority",
         queue("a", 4) + queue("b", 4) + job("borrower", "a", 1, 1, high) + job("owner", "b", 1, 2),
         {"owner:borrowing", "borrower:"}},
        {"the lower share before the older",
         fair + queue("a", 8) + queue("b", 0) + queue("c", 0, "fairSharing: {weight: 2}") + job("light", "b", 2, 1) +
             job("heavy", "c", 2, 2),
         {"heavy:fairshare", "light:"}},
        {"the LocalQueue that has used less before a higher priority",
         configuration + "admissionFairSharing: {usageHalfLifeTime: 1h}}\n" +
             queue("a", 8, "admissionScope: {admissionMode: UsageBasedAdmissionFairSharing}") +
             kueueObject("LocalQueue", "idle", "spec: {clusterQueue: a}") + job("more", "a", 1, 1, high) +
             job("first", "idle", 1, 2),
         {"first:usage", "more:"}},
    };
    for (const Case& c : cases) DYNAMIC_SECTION(c.name) {
            const std::string yaml = kueueObject("ResourceFlavor", "any", "spec: {}") +
                                     kueueObject("WorkloadPriorityClass", "high", "value: 10") +
                                     job("full", "a", 8, 0) + c.yaml;
            const Tenancy tenancy = runTo(documentOf(yaml), 10min).tenancy();
            CHECK(turnsOf(tenancy) == c.want);
            CHECK_FALSE(tenancy.queues.at(0).isDeclared);
        }
}

} // namespace stowage::test
