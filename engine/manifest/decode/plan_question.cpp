#include "engine/api/plan_question.hpp"
#include "engine/api/node_pool.hpp"

#include "engine/core/text.hpp"
#include "engine/manifest/decode/planning_kinds.hpp"

#include <algorithm>

namespace stowage::manifest {
namespace {

using Question = api::PlanQuestion;
using Terms = Question::Terms;

constexpr std::size_t kMostCandidates = 8;
constexpr std::size_t kMostWaitTargets = 16;
constexpr double kMostDesigns = 200'000;
constexpr double kDearestPrice = 1e9;
/// What the planner decides, or the candidate says itself.
constexpr std::string_view kNotForPool =
    "machine template deviceMode nodesPerRack replicas minReplicas maxReplicas pricePerHour reservation";

double priceIn(const Field& field) {
    const double price = field.number();
    if (!(price <= kDearestPrice)) field.fail("must be at most 1000000000");
    return price;
}

double decodePrice(const Field& field, Terms terms) {
    const Field purchase = field["purchasePrice"];
    if (purchase && terms != Terms::Owned) purchase.fail("is only for a candidate whose terms are Owned");
    if (!purchase) field["pricePerHour"].required();
    const Duration lifetime = field["lifetime"].duration().value_or(std::chrono::days(4 * 365));
    if (lifetime < std::chrono::days(1)) field["lifetime"].fail("must be at least 1d");
    return priceIn(field["pricePerHour"]) + priceIn(purchase) * 3600 / std::max(1.0, toSeconds(lifetime));
}

std::vector<int> decodePoolSizes(const Field& field, Terms terms) {
    const int least = field["minNodes"].count(0, 0, api::kMostNodesInPool);
    const int most = field["maxNodes"].required().count(least, 0, api::kMostNodesInPool);
    if (most < least) field["maxNodes"].fail("must not be below minNodes");
    // A node that is never ordered costs nothing, so on demand the first choice is between none and all.
    const int step =
        field["step"].count(terms == Terms::OnDemand ? api::kMostNodesInPool : 1, 1, api::kMostNodesInPool);
    std::vector<int> sizes;
    for (int size = least; size < most; size += std::max(1, step)) sizes.push_back(size);
    sizes.push_back(most);
    return sizes;
}

Question::Candidate decodeCandidate(const Field& field, bool needsPower) {
    field.allow("name machine terms pricePerHour purchasePrice lifetime kilowatts minNodes maxNodes step nodesPerRack "
                "deviceMode pool");
    const std::size_t faults = field.findings().faults.size();
    Question::Candidate candidate{.machine = field["machine"].required().name()};
    candidate.name = field["name"] ? field["name"].required().name() : candidate.machine;
    candidate.terms =
        field["terms"].oneOf("Owned Reserved OnDemand", field["purchasePrice"] ? Terms::Owned : Terms::Reserved);
    candidate.pricePerHour = decodePrice(field, candidate.terms);
    candidate.kilowatts = priceIn(field["kilowatts"]);
    if (needsPower && !field["kilowatts"])
        field["kilowatts"].fail("is required under a power limit; give 0 for nodes that stand elsewhere");
    candidate.nodesPerRack = field["nodesPerRack"].count(kDefaultNodesPerRack, 1, api::kMostNodesInPool);
    candidate.sizes = decodePoolSizes(field, candidate.terms);
    field["deviceMode"].oneOf("DRA DevicePlugin", 0);
    for (const Field& member : field["pool"].members()) {
        if (isOneOf(member.key(), kNotForPool)) member.fail("is set by the candidate, not in its pool");
        if (member.key() == "spot" && candidate.terms != Terms::OnDemand)
            member.fail("is only for a candidate whose terms are OnDemand");
    }
    if (field.findings().faults.size() == faults) decodeAssembled(poolOfCandidate(field.value()), field);
    return candidate;
}

void decodeCandidates(const Field& field, Question& question) {
    const std::vector<Field> entries = field.required().items();
    if (entries.size() > kMostCandidates)
        return field.fail(fmt::format("must have at most {} entries", kMostCandidates));
    double designs = 1;
    for (const Field& entry : entries) {
        Question::Candidate candidate = decodeCandidate(entry, question.mostKilowatts.has_value());
        if (!candidate.name.empty() &&
            std::ranges::count(question.candidates, candidate.name, &Question::Candidate::name) > 0)
            entry["name"].fail(fmt::format("{} is the name of another candidate", candidate.name));
        designs *= static_cast<double>(candidate.sizes.size());
        question.candidates.push_back(std::move(candidate));
    }
    if (designs > kMostDesigns)
        field.fail(
            fmt::format("their sizes make {:.0f} designs, and the most is {:.0f}; narrow a range, or raise a step",
                        designs, kMostDesigns));
}

void decodeTargets(const Field& field, Question& question) {
    field.allow("waits inferenceShort rackLost");
    for (const Field& entry : field["waits"].items()) {
        entry.allow("upToGpus p95");
        const Question::WaitTarget target{entry["upToGpus"].count(Question::kAnySize),
                                          entry["p95"].required().duration().value_or(Duration{0})};
        if (std::ranges::count(question.waits, target.upToGpus, &Question::WaitTarget::upToGpus) > 0)
            entry.fail("another target is for the same size");
        if (question.waits.size() == kMostWaitTargets)
            return field["waits"].fail(fmt::format("must have at most {} entries", kMostWaitTargets));
        question.waits.push_back(target);
    }
    std::ranges::stable_sort(question.waits, {}, &Question::WaitTarget::upToGpus);
    question.inferenceShort = field["inferenceShort"].duration();
    question.rackLost = field["rackLost"].flag();
    if (!question.waits.empty() || question.inferenceShort) return;
    if (question.goal == Question::Goal::Cheapest) field.fail("must have waits or inferenceShort");
    question.waits.push_back({Question::kAnySize, std::chrono::hours(1)});
}

} // namespace

Value poolOfCandidate(const Value& candidate) {
    Value spec = Value::map({{"machine", candidate["machine"]}});
    if (!candidate["deviceMode"].isNull()) spec.set("deviceMode", candidate["deviceMode"]);
    const Value& rack = candidate["nodesPerRack"];
    spec.set("nodesPerRack", rack.isNull() ? Value::number(kDefaultNodesPerRack) : rack);
    for (const Value& member : candidate["pool"].children()) spec.set(member.key(), member);
    const Value& name = candidate["name"].isNull() ? candidate["machine"] : candidate["name"];
    return Value::map({{"apiVersion", Value::string("stowage/v1")},
                       {"kind", Value::string("NodePool")},
                       {"metadata", Value::map({{"name", name}})},
                       {"spec", std::move(spec)}});
}

MadeObject decodePlanQuestion(const Field& root) {
    auto question = std::make_shared<Question>();
    const Field spec = root["spec"].required().allow("candidates targets goal limits seeds quotas policies effort");
    question->goal = spec["goal"].oneOf("Cheapest BestService", question->goal);
    const Field limits = spec["limits"].allow("costPerHour kilowatts");
    question->mostCostPerHour = limits["costPerHour"].optional(priceIn);
    question->mostKilowatts = limits["kilowatts"].optional(priceIn);
    decodeCandidates(spec["candidates"], *question);
    decodeTargets(spec["targets"], *question);
    question->seeds = spec["seeds"].count(question->seeds, 1, 100);
    question->quotas = spec["quotas"].oneOf("None Fixed Borrowing", question->quotas);
    question->effort = spec["effort"].count(question->effort, 1);

    using enum Question::Policy;
    const std::vector<Question::Policy> named = spec["policies"].list(
        [](const Field& entry) { return entry.required().oneOf("Packing MIG Borrowing", Packing); });
    for (const Question::Policy policy : {Packing, Mig, Borrowing})
        if (!spec["policies"] || std::ranges::count(named, policy) > 0) question->policies.push_back(policy);
    return question;
}

} // namespace stowage::manifest
