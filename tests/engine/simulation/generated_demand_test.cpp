#include "engine/simulation/generated_demand.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/plans.hpp"

#include <algorithm>

namespace stowage::simulation {
namespace {

using namespace std::chrono_literals;
using Catch::Matchers::WithinRel;

std::shared_ptr<const api::Demand> demandOf(std::string_view spec) {
    return api::as<api::Demand>(test::documentOf(test::ownObject("Demand", spec)).manifests().at(0)->object);
}

std::vector<DrawnJob> jobsOf(std::string_view spec, std::uint64_t seed = 1) {
    const auto demand = demandOf(spec);
    return drawJobs(*demand, demand->jobs.at(0), seed);
}

template <typename Test>
double shareOf(const std::vector<DrawnJob>& jobs, Test test) {
    return static_cast<double>(std::ranges::count_if(jobs, test)) / static_cast<double>(jobs.size());
}

TEST_CASE("Drawn jobs have the statistics that were asked for", "[demand]") {
    const std::vector<DrawnJob> jobs = jobsOf(R"(period: 14d, tenants: {a: 3, b: 1},
        arrivals: {peakHour: 12, night: 0, weekend: 0.25},
        jobs: [{name: j, perDay: 2000, medianDuration: 1h, p95Duration: 8h}])");
    REQUIRE(jobs.size() == 28'000);
    CHECK(std::ranges::is_sorted(jobs, {}, &DrawnJob::at));
    CHECK(jobs.back().at < 14 * 24h);
    CHECK_THAT(shareOf(jobs, [](const DrawnJob& job) { return job.duration > 1h; }), WithinRel(0.5, 0.03));
    CHECK_THAT(shareOf(jobs, [](const DrawnJob& job) { return job.duration > 8h; }), WithinRel(0.05, 0.1));
    CHECK_THAT(shareOf(jobs, [](const DrawnJob& job) { return job.tenant == "a"; }), WithinRel(0.75, 0.02));
    // Two days at a quarter of the rate, beside five at the whole.
    CHECK_THAT(shareOf(jobs, [](const DrawnJob& job) { return job.at % (7 * 24h) >= 5 * 24h; }),
               WithinRel(0.5 / 5.5, 0.06));
    // The half of a raised cosine around its peak holds 1/2 + 1/pi of it.
    CHECK_THAT(shareOf(jobs, [](const DrawnJob& job) { return job.at % 24h >= 6h && job.at % 24h < 18h; }),
               WithinRel(0.818, 0.02));
}

TEST_CASE("Growth adds jobs and keeps the others, and another seed draws others", "[demand]") {
    const auto timesOf = [](const std::string& growth, std::uint64_t seed) {
        std::vector<Time> times;
        for (const DrawnJob& job : jobsOf(growth + ", jobs: [{name: j, perDay: 10, medianDuration: 1h}]", seed))
            times.push_back(job.at);
        return times;
    };
    CHECK(timesOf("growth: 1.5", 1).size() == 105);
    CHECK(std::ranges::includes(timesOf("growth: 1.5", 1), timesOf("growth: 1", 1)));
    CHECK(timesOf("growth: 1", 2) != timesOf("growth: 1", 1));
}

TEST_CASE("A Demand runs as Jobs, gangs and a Deployment that follows the day", "[demand]") {
    const manifest::Document document =
        test::documentOf(test::ownObject("NodePool", "machine: hgx-h100, replicas: 12") +
                         test::ownObject("Demand", R"(period: 1d, growth: 2,
            jobs: [{name: gang, perDay: 2, pods: 2, gpus: 8, medianDuration: 10m}],
            services: [{name: chat, tenant: web, lowReplicas: 1, peakReplicas: 5, peakHour: 12}])"));
    const auto replicasAt = [&](Time time) {
        const Simulation run = test::runTo(document, time);
        return std::ranges::count_if(run.cluster().pods(),
                                     [](const cluster::Pod& pod) { return pod.ns == "web" && pod.isReady(); });
    };
    CHECK(replicasAt(30min) == 2);
    CHECK(replicasAt(6h + 30min) == 6);
    CHECK(replicasAt(12h + 30min) == 10);

    const Simulation run = test::runTo(document, 25h);
    CHECK(std::ranges::count(run.cluster().pods(), api::Phase::Succeeded, &cluster::Pod::phase) == 8);
    CHECK(run.cluster().groups().size() == 4);
}

TEST_CASE("A Demand that cannot be drawn is refused, with its field", "[demand]") {
    const std::pair<const char*, const char*> cases[] = {
        {"jobs: [{name: j, medianDuration: 1h}]", "spec.jobs[0].perDay: is required"},
        {"jobs: [{name: j, perDay: 1, medianDuration: 2h, p95Duration: 1h}]", "p95Duration: must not be below"},
        {"jobs: [{name: j, perDay: 1000000, medianDuration: 1h}]", "the most is 200000"},
        {"jobs: [{name: j, perDay: 1, medianDuration: 1h, cpu: lots}]", "spec.jobs[0].cpu"},
        {"jobs: [{name: j, perDay: 1, medianDuration: 1h, podSpec: {nodeSelector: 3}}]", "spec.jobs[0]: its Job"},
        {"services: [{name: s, peakReplicas: 1}, {name: s, peakReplicas: 2}]", "is the name of another entry"},
        {"services: [{name: s, lowReplicas: 3, peakReplicas: 2}]", "must not be above peakReplicas"},
        {"tenants: {a: 0}", "a weight above 0"},
        {"period: 400d", "must be from 1m to 366d"},
    };
    for (const auto& [spec, fault] : cases) CHECK_THROWS_WITH(demandOf(spec), test::mentions(fault));
}

} // namespace
} // namespace stowage::simulation
