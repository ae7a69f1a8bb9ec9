#include "engine/analysis/questions/journey.hpp"
#include "engine/analysis/questions/waiting.hpp"
#include "engine/analysis/questions/who_sees_what.hpp"
#include "engine/manifest/document/builtin_files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/runs.hpp"

namespace stowage::test {
namespace {

using namespace std::chrono_literals;
using Kind = simulation::Disagreement::Kind;
using Stance = analysis::Opinion::Stance;
using Stage = analysis::JourneyStep::Stage;

struct Edit {
    std::string from, to;
};

/// Run to its own end, or to `until`. The edit is of the last place that matches, so never of the heading's advice.
simulation::Simulation runSample(std::string_view name, const Edit& edit = {}, std::optional<Time> until = {}) {
    std::string text(manifest::builtinFilesUnder(fmt::format("samples/disagreements/{}.yaml", name)).at(0).text);
    if (!edit.from.empty()) text.replace(text.rfind(edit.from), edit.from.size(), edit.to);
    const manifest::Document document = documentOf(text);
    return runTo(document, until.value_or(*document.scenario().until));
}

std::vector<std::string_view> kindsIn(const simulation::Simulation& run) {
    std::vector<std::string_view> kinds;
    for (const simulation::Disagreement& finding : run.disagreements()) kinds.push_back(toString(finding.kind));
    return kinds;
}

const api::ObjectKey kModel{Name("apps"), Name("Deployment"), Name("default"), Name("model")};
const api::ObjectKey kTrain{Name("batch"), Name("Job"), Name("default"), Name("train")};

struct Sample {
    std::string name;
    Kind kind;
    Edit remedy;
    bool remedyLetsItRun = true;
};

const std::vector<Sample> kSamples{
    {"claims-not-looked-at", Kind::ClaimsNotLookedAt, {"draAware: false", "draAware: true"}},
    {"template-lacks-devices", Kind::TemplateLacksDevices, {"replicas: 0", "replicas: 1"}},
    {"template-lacks-resource", Kind::TemplateLacksResource, {"templateOmits: [rdma/ib]", ""}},
    {"daemonsets-take-the-room", Kind::DaemonSetsTakeTheRoom, {"cpu: 111", "cpu: 108"}},
    {"one-template-for-many-zones", Kind::OneTemplateForManyZones, {"Zones: true", "Zones: false"}},
    {"empty-zone-is-no-domain", Kind::EmptyZoneIsNoDomain, {"minDomains: 1", "minDomains: 3"}},
    {"part-of-a-gang-bought", Kind::PartOfAGangBought, {"maxReplicas: 3", "maxReplicas: 4"}},
    {"filter-only-in-scheduler",
     Kind::FilterOnlyInScheduler,
     {"nodeSelector: {}", "nodeSelector: {stowage/pool: dedicated}"}},
    {"kubelet-rejects-numa", Kind::KubeletRejectsNuma, {"single-numa-node", "best-effort"}},
    {"devices-never-appear", Kind::DevicesNeverAppear, {"After: Never", "After: 3m"}},
    {"preference-taken-as-rule", Kind::PreferenceTakenAsRule, {"model: Karpenter", "model: ClusterAutoscaler"}},
    {"packed-then-spread", Kind::PackedThenSpread, {"LeastAllocated", "MostAllocated"}},
    {"atomic-order-part-filled", Kind::AtomicOrderPartFilled, {"atomicScaleUp: false", "atomicScaleUp: true"}, false},
    {"request-never-answered", Kind::RequestNeverAnswered, {"model: Karpenter", "model: ClusterAutoscaler"}},
    {"utilization-misjudged", Kind::UtilizationMisjudged, {"adminAccess: false", "adminAccess: true"}},
    {"reservation-left-idle", Kind::ReservationLeftIdle, {"expander: least-waste", "expander: priority"}},
    {"no-pods-before-enqueue", Kind::NoPodsBeforeEnqueue, {"enqueue, allocate", "allocate"}},
    {"not-marked-unschedulable", Kind::NotMarkedUnschedulable, {"  replicas: 3", "  replicas: 4"}},
    {"bought-beyond-queue-limit",
     Kind::BoughtBeyondQueueLimit,
     {"capability: {nvidia.com/gpu: 8}", "capability: {nvidia.com/gpu: 24}"}},
    {"share-resources-unknown", Kind::ShareResourcesUnknown, {"HasShares: false", "HasShares: true"}},
    {"cards-not-looked-at", Kind::CardsNotLookedAt, {"replicas: 1", "replicas: 2"}},
    {"bought-twice", Kind::BoughtTwice, {"maxReplicas: 6", "maxReplicas: 2"}},
    {"taint-left-off-template", Kind::TaintLeftOffTemplate, {"tolerations: []", "tolerations: [{operator: Exists}]"}},
    {"request-with-claims-never-met", Kind::RequestWithClaimsNeverMet, {"[{name: capacity}]", "[]"}},
    {"claims-passed-over", Kind::ClaimsPassedOver, {"draAware: false", "draAware: true"}},
    {"template-lacks-label",
     Kind::TemplateLacksLabel,
     {"nvidia.com/gpu.product: NVIDIA-H100-80GB-HBM3", "stowage/pool: h100"}},
    {"shares-taken-for-gpus", Kind::SharesTakenForGpus, {"Shares: false", "Shares: true"}},
    {"fraction-not-seen", Kind::FractionNotSeen, {"replicas: 1", "replicas: 2"}},
    {"kubelet-rejects-shares", Kind::KubeletRejectsShares, {"nvidia.com/gpu: 3", "nvidia.com/gpu: 1"}},
};

} // namespace

TEST_CASE("Each sample shows its own disagreement and no other, and its remedy shows none", "[disagreements]") {
    REQUIRE(kSamples.size() == manifest::builtinFilesUnder("samples/disagreements/").size());
    for (const Sample& sample : kSamples) DYNAMIC_SECTION(sample.name) {
            CHECK(kindsIn(runSample(sample.name)) == std::vector{toString(sample.kind)});
            const simulation::Simulation control = runSample(sample.name, sample.remedy);
            CHECK(kindsIn(control).empty());
            CHECK((control.meter().summary(control.world()).waitingWorkloads == 0) == sample.remedyLetsItRun);
        }
}

TEST_CASE("A disagreement costs what its idle nodes do, until it ends", "[disagreements]") {
    // Three nodes at 55 an hour, Ready after the autoscaler's wait of 30 s and the provider's 5 min.
    const simulation::Disagreement open = runSample("part-of-a-gang-bought").disagreements().at(0);
    CHECK(open.about == kTrain);
    CHECK(open.since == 5min + 30s);
    CHECK_FALSE(open.endedAt);
    CHECK_THAT(open.cost, Catch::Matchers::WithinAbs(3 * 55 * (7200.0 - 330) / 3600, 1e-6));

    const Edit deletion{"  until: 2h", "  until: 2h\n  timeline: [{at: 1h, delete: {kind: Job, name: train}}]"};
    const simulation::Disagreement ended = runSample("part-of-a-gang-bought", deletion).disagreements().at(0);
    CHECK(ended.endedAt == Time(1h));
    CHECK_THAT(ended.cost, Catch::Matchers::WithinAbs(3 * 55 * (3600.0 - 330) / 3600, 1e-6));
}

TEST_CASE("A double purchase costs the two nodes that stay empty", "[disagreements]") {
    const simulation::Disagreement twice = runSample("bought-twice").disagreements().at(0);
    CHECK_THAT(twice.cost, Catch::Matchers::WithinAbs(2 * 63 * toSeconds(15min - twice.since) / 3600, 1e-6));
}

TEST_CASE("What only looks like a disagreement is not named one", "[disagreements]") {
    SECTION("a pod that no pool could hold, DaemonSets or not") {
        CHECK(kindsIn(runSample("daemonsets-take-the-room", {"cpu: 111", "cpu: 200"})).empty());
    }
    SECTION("a blind template of a pool that could not help anyway") {
        CHECK(kindsIn(runSample("template-lacks-devices", {"count: 8", "count: 9"})).empty());
    }
    SECTION("an idle reservation that the pods could not use") {
        const Edit pinned{"      containers:", "      nodeSelector: {stowage/pool: a100}\n      containers:"};
        CHECK(kindsIn(runSample("reservation-left-idle", pinned)).empty());
    }
    SECTION("pods that are no gang, and of which some run") {
        CHECK(kindsIn(runSample("part-of-a-gang-bought", {"schedulingGroup: {podGroupName: train}", ""})).empty());
    }
}

TEST_CASE("Who sees what sets the three verdicts, and each pool's two, side by side", "[disagreements]") {
    SECTION("an autoscaler that does not look at claims") {
        const auto seen = analysis::whoSeesWhat(runSample("claims-not-looked-at"), kModel).value();
        CHECK(seen.quota.stance == Stance::NoSay);
        CHECK(seen.scheduler.stance == Stance::No);
        CHECK_THAT(seen.scheduler.message, mentions("cannot allocate all claims"));
        CHECK(seen.autoscaler.stance == Stance::Yes);
        CHECK_THAT(seen.autoscaler.plain, mentions("l4-0"));
        REQUIRE(seen.pools.size() == 3);
        CHECK((seen.pools[0].pool == "h100" && seen.pools[0].judged.stance == Stance::Yes && !seen.pools[0].differs));
        CHECK((seen.pools[1].pool == "l4" && seen.pools[1].imagined.stance == Stance::Yes && seen.pools[1].differs));
        CHECK(seen.disagreements.size() == 1);
    }
    SECTION("while its node is on order") {
        const auto seen = analysis::whoSeesWhat(runSample("claims-not-looked-at", {}, 2min), kModel).value();
        CHECK(seen.autoscaler.stance == Stance::Working);
        CHECK_THAT(analysis::explainWaiting(runSample("claims-not-looked-at", {}, 2min), kModel)->summary,
                   mentions("on order"));
        CHECK(seen.autoscaler.message == "pod triggered scale-up: [{l4 0->1 (max: 4)}]");
    }
    SECTION("a job that has quota and no pods is judged by the pod that it would have") {
        const auto seen = analysis::whoSeesWhat(runSample("request-never-answered"), kTrain).value();
        CHECK(seen.quota.stance == Stance::Yes);
        CHECK(seen.scheduler.stance == Stance::NoSay);
        CHECK(seen.autoscaler.stance == Stance::NoSay);
        CHECK(seen.pools.at(0).judged.stance == Stance::Yes);
        CHECK(seen.pools.at(1).judged.stance == Stance::No);
    }
    SECTION("an autoscaler that is blind to claims agrees about no pool that would do") {
        for (const auto& [sample, key] :
             {std::pair("claims-passed-over", kModel), {"request-with-claims-never-met", kTrain}}) {
            const analysis::PoolComparison pool = analysis::whoSeesWhat(runSample(sample), key).value().pools.at(0);
            CHECK((pool.imagined.stance == Stance::No && pool.judged.stance == Stance::Yes && pool.differs));
        }
    }
    SECTION("nothing for work that runs") {
        CHECK_FALSE(analysis::whoSeesWhat(runSample("empty-zone-is-no-domain"), kModel));
    }
}

TEST_CASE("A workload's journey has the time of each step", "[disagreements]") {
    const auto stepsOf = [](const simulation::Simulation& run, const api::ObjectKey& key) {
        std::vector<std::pair<std::string_view, double>> steps;
        for (const analysis::JourneyStep& step : analysis::journeyOf(run, key))
            steps.emplace_back(labelOf(step.stage), toSeconds(step.from));
        return steps;
    };
    using Steps = std::vector<std::pair<std::string_view, double>>;
    SECTION("through quota and a ProvisioningRequest, which is met when the order is taken") {
        const simulation::Simulation run = runSample("atomic-order-part-filled", {"Stock: 3", "Stock: 4"}, 5h);
        CHECK(stepsOf(run, kTrain) == Steps{{labelOf(Stage::Quota), 0},
                                            {labelOf(Stage::Capacity), 0},
                                            {labelOf(Stage::Nodes), 0},
                                            {labelOf(Stage::Running), 300},
                                            {labelOf(Stage::Ended), 300 + 4 * 3600}});
    }
    SECTION("evicted when its pods are not ready in 30 minutes") {
        const Steps steps = stepsOf(runSample("atomic-order-part-filled", {}, 30min + 30s), kTrain);
        CHECK(steps.at(3) == std::pair(labelOf(Stage::Scheduling), 300.0));
        CHECK(steps.back() == std::pair(labelOf(Stage::Quota), 1800.0));
    }
    SECTION("with no queue") {
        CHECK(stepsOf(runSample("part-of-a-gang-bought", {"maxReplicas: 3", "maxReplicas: 4"}), kTrain) ==
              Steps{{labelOf(Stage::Scheduling), 0}, {labelOf(Stage::Nodes), 30}, {labelOf(Stage::Running), 330}});
    }
}

} // namespace stowage::test
