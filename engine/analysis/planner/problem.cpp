#include "engine/analysis/planner/problem.hpp"

#include "engine/analysis/planner/census.hpp"
#include "engine/analysis/planner/design_document.hpp"
#include "engine/analysis/planner/supply.hpp"
#include "engine/api/demand.hpp"
#include "engine/api/kai.hpp"
#include "engine/api/names.hpp"
#include "engine/api/pod_requests.hpp"
#include "engine/controllers/api_server/prices.hpp"
#include "engine/core/left_out.hpp"
#include "engine/core/text.hpp"
#include "engine/manifest/decode/planning_kinds.hpp"
#include "engine/topology/gpu_shares.hpp"
#include "engine/topology/server_layout.hpp"

#include <algorithm>

namespace stowage::analysis::planner {
namespace {

using Terms = Question::Terms;

Time endOf(const api::ObjectPtr& object, Time notBefore) {
    const Time start = std::max(notBefore, object->timing.submitAt.value_or(notBefore));
    if (const auto demand = api::as<api::Demand>(object)) return start + demand->period;
    Duration longest = object->timing.duration.value_or(Duration{0});
    for (const api::PodSet& set : api::podSetsOf(object))
        longest = std::max(longest, set.pod.timing.duration.value_or(Duration{0}));
    return start + longest;
}

/// When the work that was written would be over if it never waited.
Time endOfDemand(const manifest::Document& document) {
    Time end = std::chrono::hours(1);
    for (const manifest::ManifestPtr& manifest : document.manifests())
        if (manifest->object) end = std::max(end, endOf(manifest->object, Time{0}));
    for (const api::TimelineEntry& entry : document.scenario().timeline)
        for (const api::ObjectPtr& object : entry.objects) end = std::max(end, endOf(object, entry.at));
    return end;
}

void surveyDemand(const std::vector<Ask>& asks, Problem& problem) {
    std::map<Name, TenantNeed> tenants;
    std::map<api::ObjectKey, double> peaks;
    const api::PodSpec* seen = nullptr;
    for (const Ask& ask : asks) {
        const api::ObjectKey& key = ask.workload->key;
        if (ask.isService)
            peaks[key] = std::max(peaks[key], ask.load);
        else if (ask.load > 0)
            tenants[key.ns].jobSeconds += ask.load * toSeconds(ask.to - ask.from);
        if (!ask.pod || std::exchange(seen, ask.pod.get()) == ask.pod.get()) continue;
        problem.usesVolcano |= ask.pod->schedulerName == api::names::kVolcanoScheduler;
        problem.usesKai |= api::kai::isItsName(ask.pod->schedulerName);
        problem.usesPartitions |= !ask.pod->claims.empty() && ask.load < ask.gpus;
        for (const auto& [resource, amount] : api::podRequests(*ask.pod))
            (topology::isGpuResource(resource) && !topology::isOfShares(resource, *ask.pod) ? problem.gpuResources
                                                                                            : problem.otherResources)
                .insert(resource);
    }
    for (const auto& [key, peak] : peaks) tenants[key.ns].servicePeak += peak;
    for (const auto& [name, need] : tenants) problem.tenants.push_back({name, need.servicePeak, need.jobSeconds});
}

/// A target that nothing falls under is always met, and work that no target covers may wait for ever.
void noteGaps(const std::vector<Ask>& asks, Problem& problem) {
    const Question& question = *problem.question;
    const auto note = [&](const std::string& text) {
        problem.notices.push_back(question.notice(Severity::Warning, text));
    };
    for (int target = 0; target < std::ssize(problem.targets); ++target)
        if (std::ranges::count(asks, target, &Ask::target) == 0)
            note(target == std::ssize(question.waits)
                     ? "no service asks for GPUs, so inferenceShort is always met"
                     : fmt::format("no job falls under the wait target of {}, so it is always met",
                                   formatDuration(problem.targets[target])));
    const auto jobs = std::ranges::count_if(asks, [](const Ask& ask) { return ask.target < 0 && !ask.isService; });
    if (jobs > 0) note(fmt::format("no wait target covers {}, so a design need not run them", countOf(jobs, "job")));
    if (std::ranges::any_of(asks, [](const Ask& ask) { return ask.target < 0 && ask.isService; }))
        note("with no inferenceShort among its targets, a design need not run the services");
}

/// Nodes with no price would pass for free. That tilts the ranking if their number depends on the design.
Notices checkPrices(const simulation::RunInput& runInput, Problem& problem) {
    using controllers::CapacityType;
    Notices faults;
    bool hasUnpriced = false;
    for (const auto& item : runInput.agenda) {
        for (const api::ObjectPtr& object : item->objects) {
            hasUnpriced |= api::as<api::Node>(object) != nullptr;
            const auto pool = api::as<api::NodePool>(object);
            if (!pool ||
                std::ranges::count(problem.question->candidates, pool->key.name, &Question::Candidate::name) > 0)
                continue;
            const bool lacksPrice = std::max(pool->replicas, pool->maxReplicas) > pool->reservation.nodes &&
                                    !hasPrice(*pool, pool->spot ? CapacityType::Spot : CapacityType::OnDemand);
            hasUnpriced |= lacksPrice || (pool->reservation.nodes > 0 && !hasPrice(*pool, CapacityType::Reserved));
            if (lacksPrice && pool->minReplicas < pool->maxReplicas &&
                runInput.settings.autoscaling.model != api::Autoscaling::Model::None)
                faults.push_back(pool->notice(
                    Severity::Error, "it can grow and has no pricePerHour, so designs cannot be ranked by cost"));
        }
    }
    if (hasUnpriced)
        problem.notices.push_back(problem.question->notice(
            Severity::Warning,
            "some of the input's own nodes have no price, so each design costs that much more than it says"));
    return faults;
}

/// Why it cannot be answered; empty if it can.
std::string faultOf(const Problem& problem, const std::vector<Ask>& asks) {
    const Question& question = *problem.question;
    if (std::ranges::none_of(asks, [](const Ask& ask) { return ask.target >= 0; }))
        return "spec.targets: no work falls under them; add a Demand, or workloads";
    if (const Sizes smallest = problem.sizesOf(0); !problem.isWithinLimits(smallest))
        return fmt::format("spec.limits: even the smallest design is past them, at {:.2f} an hour and {:g} kW",
                           problem.fixedCostOf(smallest), problem.kilowattsOf(smallest));
    if (problem.document.scenario().autoscaling.model == api::Autoscaling::Model::None &&
        std::ranges::count(question.candidates, Terms::OnDemand, &Question::Candidate::terms) > 0)
        return "spec.candidates: one is OnDemand, and the Scenario has no autoscaler to order it";
    return {};
}

} // namespace

std::size_t Problem::designCount() const {
    std::size_t count = 1;
    for (const Question::Candidate& candidate : question->candidates) count *= candidate.sizes.size();
    return count;
}

Sizes Problem::sizesOf(std::size_t design) const {
    Sizes sizes;
    for (const Question::Candidate& candidate : question->candidates) {
        sizes.push_back(candidate.sizes[design % candidate.sizes.size()]);
        design /= candidate.sizes.size();
    }
    return sizes;
}

double Problem::fixedCostOf(const Sizes& sizes) const {
    double cost = ownCostPerHour;
    for (std::size_t i = 0; i < sizes.size(); ++i)
        if (question->candidates[i].terms != Terms::OnDemand) cost += sizes[i] * question->candidates[i].pricePerHour;
    return cost;
}

double Problem::kilowattsOf(const Sizes& sizes) const {
    double kilowatts = 0;
    for (std::size_t i = 0; i < sizes.size(); ++i) kilowatts += sizes[i] * question->candidates[i].kilowatts;
    return kilowatts;
}

int Problem::gpusOf(const Sizes& sizes) const {
    int gpus = 0;
    for (const Supply& own : ownSupplies) gpus += own.gpus;
    for (std::size_t i = 0; i < sizes.size(); ++i) gpus += sizes[i] * supplies[i].gpus;
    return gpus;
}

bool Problem::isWithinLimits(const Sizes& sizes) const {
    // Three nodes of 10.2 kW are within 30.6, whatever floating point makes of them.
    const auto isWithin = [](double amount, std::optional<double> limit) { return !limit || amount <= *limit + 1e-7; };
    return isWithin(fixedCostOf(sizes), question->mostCostPerHour) &&
           isWithin(kilowattsOf(sizes), question->mostKilowatts);
}

simulation::Options Problem::optionsFor(int seed) const {
    simulation::Options seeded = options;
    seeded.seed = *options.seed + static_cast<std::uint64_t>(seed);
    return seeded;
}

manifest::ManifestPtr findQuestion(const manifest::Document& document) {
    manifest::ManifestPtr found;
    for (const manifest::ManifestPtr& manifest : document.manifests())
        if (api::as<Question>(manifest->object)) found = manifest;
    return found;
}

manifest::Read<ProblemPtr> poseProblem(manifest::Document document, simulation::Options options) {
    const manifest::ManifestPtr written = findQuestion(document);
    if (!written)
        return manifest::fault("the input has no Plan (apiVersion stowage/v1) to say what may be "
                               "bought, and what it must achieve");
    const auto problem = std::make_shared<Problem>();
    problem->question = api::as<Question>(written->object);
    const Question& question = *problem->question;
    for (const Question::WaitTarget& wait : question.waits) problem->targets.push_back(wait.p95);
    if (question.inferenceShort) problem->targets.push_back(*question.inferenceShort);
    const manifest::Value tree = written->tree();
    for (const manifest::Value& candidate : tree["spec"]["candidates"].children())
        problem->pools.push_back(manifest::poolOfCandidate(candidate));
    for (const manifest::ManifestPtr& other : document.manifests())
        if (other != written && api::as<Question>(other->object))
            problem->notices.push_back(other->object->notice(
                Severity::Warning, fmt::format("only the last Plan, {}, is answered", question.key.name)));

    options.seed = options.seed.value_or(document.scenario().seed);
    options.keepScores = false;
    const std::optional<Time> until = options.until ? options.until : document.scenario().until;
    problem->horizon = until ? std::max<Time>(*until, std::chrono::seconds(1)) : endOfDemand(document);
    problem->options = std::move(options);
    problem->document = std::move(document);

    manifest::Document sample = problem->document;
    sample.put(poolsOf(*problem, Sizes(question.candidates.size(), 1)));
    const auto runInput = simulation::makeRunInput(sample, problem->options);
    if (!runInput) return tl::unexpected(runInput.error());
    const std::vector<Ask> asks = takeCensus(**runInput, question, problem->horizon);
    problem->leavesWorkOut = !leftOutAmong((*runInput)->notices).empty();
    if (Notices faults = checkPrices(**runInput, *problem); !faults.empty()) return tl::unexpected(std::move(faults));
    surveySupply(*runInput, *problem);
    surveyDemand(asks, *problem);
    if (const std::string fault = faultOf(*problem, asks); !fault.empty())
        return tl::unexpected(Notices{question.notice(Severity::Error, fault)});
    noteGaps(asks, *problem);
    return problem;
}

} // namespace stowage::analysis::planner
