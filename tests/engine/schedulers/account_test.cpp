#include "engine/analysis/schedulers/contest.hpp"
#include "engine/api/kueue.hpp"
#include "engine/api/volcano.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/runs.hpp"

namespace stowage::analysis::schedulers {
namespace {

constexpr std::string_view kThirtyTwoGpus = "{apiVersion: stowage/v1, kind: NodePool, metadata: {name: gpu}, "
                                            "spec: {machine: hgx-h100, deviceMode: DevicePlugin, replicas: 4}}\n";

std::string queueText(std::string_view name, std::string_view spec) {
    return fmt::format("---\n{{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {{name: {}}}, "
                       "spec: {{{}}}}}\n",
                       name, spec);
}

std::string jobText(std::string_view ns, std::string_view queue) {
    return fmt::format(
        "---\n{{apiVersion: batch.volcano.sh/v1alpha1, kind: Job, metadata: {{name: job, namespace: {}}}, "
        "spec: {{queue: {}, tasks: [{{name: main, replicas: 1, template: {{spec: {{containers: "
        "[{{name: main, resources: {{limits: {{nvidia.com/gpu: 1}}}}}}]}}}}}}]}}}}\n",
        ns, queue);
}

Account accountOfText(const std::string& text) {
    return test::orThrow(accountOf(test::documentOf(std::string(kThirtyTwoGpus) + text), {}));
}

std::map<std::string, double> deservedIn(const Account& account) {
    std::map<std::string, double> deserved;
    for (const Tenant& tenant : account.tenants) deserved[tenant.name.str()] = tenant.deserved;
    return deserved;
}

} // namespace

TEST_CASE("What nobody deserves is divided by weight, in whole GPUs and up to each limit", "[schedulers]") {
    struct Case {
        std::string name, a, b, c;
        std::map<std::string, double> want;
    };
    const Case cases[] = {
        {"by weight", "weight: 2", "weight: 1", "weight: 1", {{"a", 16}, {"b", 8}, {"c", 8}}},
        {"the odd ones go to the first", "", "", "", {{"a", 11}, {"b", 11}, {"c", 10}}},
        {"what a limit leaves goes to the rest",
         "capability: {nvidia.com/gpu: 2}",
         "",
         "",
         {{"a", 2}, {"b", 15}, {"c", 15}}},
    };
    for (const Case& c : cases) DYNAMIC_SECTION(c.name) {
            CHECK(deservedIn(accountOfText(queueText("a", c.a) + queueText("b", c.b) + queueText("c", c.c) +
                                           jobText("x", "a") + jobText("y", "b") + jobText("z", "c"))) == c.want);
        }
}

TEST_CASE("Work in the default queue, or in one that is missing, goes by its namespace", "[schedulers]") {
    const Account account = accountOfText(jobText("default", "default") + jobText("vision", "gone"));
    CHECK(deservedIn(account) == std::map<std::string, double>{{"default", 16}, {"vision", 16}});
    // A LocalQueue named default would take in what is not compared.
    CHECK(account.tenants[0].queue == "tenant-default");
    REQUIRE(account.losses.all().size() == 1);
    CHECK(toString(account.losses.all()[0].objects.at(0)) == "Job/vision/job");
}

TEST_CASE("A tenant can reach its parent's limit, less what the others are guaranteed", "[schedulers]") {
    const Account account{.hardware = {.gpus = 32},
                          .tenants = {{.limit = 24}, {.parent = 0, .guarantee = 8, .deserved = 8}, {.parent = 0}, {}}};
    CHECK(account.reachOf(1) == 24);
    CHECK(account.reachOf(2) == 16);
    CHECK_FALSE(account.reachOf(3));
}

TEST_CASE("A Demand names each tenant's queue where its scheduler looks for it", "[schedulers]") {
    const auto firstJobUnder = [](std::string_view scheduler) {
        const auto input = test::orThrow(simulation::makeRunInput(
            test::documentOf(
                fmt::format("{{apiVersion: stowage/v1, kind: Demand, metadata: {{name: lab}}, spec: {{period: 1d, "
                            "tenants: {{a: 0, b: 1}}, "
                            "jobs: [{{name: x, perDay: 1, pods: 2, medianDuration: 1h, queue: {{a: gold, b: silver}}, "
                            "podSpec: {{schedulerName: {}}}}}]}}}}",
                            scheduler)),
            {}));
        return api::as<api::Job>(input->agenda.back()->objects.at(0));
    };
    CHECK(firstJobUnder("default-scheduler")->labels.valueOf(api::kueue::kQueueLabel) == "silver");
    CHECK(firstJobUnder("volcano")->spec.pod.annotations.valueOf(api::kVolcanoQueueAnnotation) == "silver");
    const auto kais = firstJobUnder("kai-scheduler");
    CHECK(kais->labels.valueOf(Name("kai.scheduler/queue")) == "silver");
    CHECK(kais->annotations.valueOf(Name("kai.scheduler/batch-min-member")) == "2");
    CHECK(kais->spec.pod.spec->group.podGroup.empty());
}

TEST_CASE("A comparison that is stopped has no result and no fault", "[schedulers]") {
    const auto report =
        compareSchedulers({.document = test::documentOf(std::string(kThirtyTwoGpus) + jobText("a", "default")),
                           .keepGoing = [](std::string_view, Time) { return false; }});
    REQUIRE_FALSE(report);
    CHECK(report.error().empty());
}

} // namespace stowage::analysis::schedulers
