#include "tests/engine/properties/checkers.hpp"
#include "tests/engine/properties/quota_scenario.hpp"
#include "tests/engine/properties/seeds.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/runs.hpp"

namespace stowage::test {
namespace {

using namespace std::chrono_literals;
using Terms = std::vector<QuotaTerms>;

/// Holds the pods that are free to run against the terms that the scenario wrote. It reads nothing of Kueue's.
class QuotaAudit {
public:
    QuotaAudit(const cluster::Cluster& cluster, const Terms& terms) : m_terms(terms) {
        for (const cluster::Pod& pod : cluster.pods())
            if (!pod.ended() && !pod.terminating && pod.spec->schedulingGates.empty()) count(cluster, pod);
        for (const QuotaTerms& holder : terms)
            for (std::size_t flavor = 0; flavor < kFlavors.size() && holder.parent.empty(); ++flavor)
                check(holder, flavor);
    }

    Faults faults;
    bool sawBorrowing = false;

private:
    /// What a queue or a cohort brings to its parent, and what it draws from there.
    struct Balance {
        std::int64_t quota = 0;
        std::int64_t used = 0;
    };

    void count(const cluster::Cluster& cluster, const cluster::Pod& pod) {
        const api::Labels& where = pod.node ? cluster[pod.node].labels() : pod.shape->nodeSelector;
        const Name pool = where.valueOf(Name("stowage/pool"));
        if (pool.empty()) faults.push_back(fmt::format("{} may run in any flavor", pod.name));
        m_used[{pod.labels.valueOf(Name("team")).str(), pool.str()}] +=
            pod.spec->containers.front().resources.limits.amountOf(Name("nvidia.com/gpu")).units();
    }

    Balance check(const QuotaTerms& holder, std::size_t flavor) {
        const auto& [nominal, borrowingLimit, lendingLimit] = holder.flavors[flavor];
        Balance own{nominal, m_used[{holder.name, kFlavors[flavor]}]};
        for (const QuotaTerms& child : m_terms) {
            if (child.parent != holder.name) continue;
            const Balance passedUp = check(child, flavor);
            own.quota += passedUp.quota;
            own.used += passedUp.used;
        }
        sawBorrowing = sawBorrowing || own.used > own.quota;
        const std::optional<int> mayBorrow = holder.parent.empty() ? 0 : borrowingLimit;
        if (mayBorrow && own.used > own.quota + *mayBorrow)
            faults.push_back(
                fmt::format("{} uses {} of {} in {}", holder.name, own.used, own.quota + *mayBorrow, kFlavors[flavor]));
        const std::int64_t kept = lendingLimit ? std::max<std::int64_t>(0, own.quota - *lendingLimit) : 0;
        return {own.quota - kept, std::max<std::int64_t>(0, own.used - kept)};
    }

    const Terms& m_terms;
    std::map<std::pair<std::string, std::string>, std::int64_t> m_used;
};

Terms termsAt(const QuotaScenario& scenario, Time now) {
    Terms terms = scenario.terms;
    for (const QuotaScenario::Raise& raise : scenario.raises)
        if (raise.at <= now) terms[raise.holder].flavors[raise.flavor].nominal += raise.gpus;
    return terms;
}

/// Audits each instant, and gives the first fault. Counts in `seen` what the run was made of.
std::string firstFault(const QuotaScenario& scenario, std::map<std::string, int>& seen) {
    simulation::Simulation run = runTo(documentOf(scenario.yaml), 0s);
    for (;; run.runTo(run.nextWake())) {
        const Terms terms = termsAt(scenario, run.now());
        const QuotaAudit audit(run.cluster(), terms);
        if (!audit.faults.empty()) return fmt::format("at {}: {}", formatDuration(run.now()), audit.faults.front());
        seen["borrowing"] += audit.sawBorrowing ? 1 : 0;
        if (run.nextWake() > 2h) break;
    }
    for (const Notice& notice : run.notices())
        if (notice.message.starts_with("the run was stopped")) return notice.message;
    for (const cluster::Event& event : run.world().history.events)
        if (event.type == cluster::EventType::WorkloadAdmitted) ++seen[event.kind.str()];
    for (const cluster::Event& event : run.world().history.events)
        for (const char* words :
             {"prioritization", "reclamation", "Fair Sharing", "is stopped", "has changed", "PodsReady", "Excess pod"})
            seen[words] += event.message.find(words) != std::string::npos ? 1 : 0;
    return "no fault";
}

} // namespace

TEST_CASE("Kueue lets no queue or cohort use more than its terms allow", "[properties][kueue]") {
    std::map<std::string, int> seen;
    for (std::uint64_t seed = 1; seed <= seeds(150); ++seed) {
        const QuotaScenario scenario = randomQuotaScenario(seed);
        CAPTURE(seed, scenario.yaml);
        REQUIRE(firstFault(scenario, seen) == "no fault");
    }
    // A generator that stopped making these would leave the property with little to say.
    for (const char* what :
         {"borrowing", "prioritization", "reclamation", "Fair Sharing", "is stopped", "has changed", "PodsReady",
          "Excess pod", "Job", "JobSet", "PyTorchJob", "Deployment", "StatefulSet", "LeaderWorkerSet", "Pod"}) {
        CAPTURE(what);
        CHECK(seen[what] >= enough(10));
    }
}

TEST_CASE("Pods that Kueue ties to their nodes fare the same with no caches", "[properties][kueue]") {
    for (std::uint64_t seed = 1; seed <= seeds(60); ++seed) {
        const std::string yaml = randomQuotaScenario(seed).yaml;
        CAPTURE(seed, yaml);
        const manifest::Document document = documentOf(yaml);
        const auto story = [&document](bool plain) {
            const simulation::Simulation run = runTo(document, 2h, {.plain = plain});
            std::vector<std::string> lines;
            for (const cluster::Event& event : run.world().history.events)
                lines.push_back(fmt::format("{} {} {}", event.time.count(), event.name, event.message));
            return lines;
        };
        REQUIRE(story(false) == story(true));
    }
}

TEST_CASE("The quota audit fails runs that had easier terms than it holds them to", "[properties][kueue]") {
    struct Case {
        std::string name;
        std::function<void(QuotaTerms::Flavor&)> tighten;
    };
    const Case cases[] = {
        {"one GPU less", [](auto& flavor) { flavor.nominal = std::max(0, flavor.nominal - 1); }},
        {"no borrowing", [](auto& flavor) { flavor.borrowingLimit = 0; }},
        {"no lending", [](auto& flavor) { flavor.lendingLimit = 0; }},
    };
    for (const Case& c : cases) DYNAMIC_SECTION(c.name) {
            int failed = 0;
            std::map<std::string, int> seen;
            for (std::uint64_t seed = 1; seed <= 10; ++seed) {
                QuotaScenario scenario = randomQuotaScenario(seed);
                for (QuotaTerms& holder : scenario.terms) std::ranges::for_each(holder.flavors, c.tighten);
                failed += firstFault(scenario, seen).find(" uses ") != std::string::npos ? 1 : 0;
            }
            CHECK(failed >= enough(5));
        }
}

} // namespace stowage::test
