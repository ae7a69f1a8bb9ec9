#include "views/forms/kinds/plan_form.hpp"

#include "engine/core/text.hpp"
#include "engine/manifest/edits/edits.hpp"
#include "engine/manifest/syntax/json_text.hpp"
#include "views/forms/kinds/kinds.hpp"

#include <algorithm>

namespace stowage::views {
namespace {

using manifest::Value;
using namespace spelling;

constexpr std::size_t kMostFirstCandidates = 3;
constexpr int kFewestFirstNodes = 8;

Value priceOf(double price) {
    return readNumber(fmt::format("{:.2f}", price));
}

Value newCandidate(const topology::Catalogue& catalogue) {
    return Value::map({{"name", Value::string("h100")},
                       {"machine", Value::string("hgx-h100")},
                       {"terms", Value::string("Reserved")},
                       {"pricePerHour", priceOf(catalogue.find(Name("hgx-h100"))->examplePrice.perHour)},
                       {"maxNodes", Value::number(2 * kFewestFirstNodes)}});
}

Value candidateOf(const api::NodePool& pool, const Value& spec, const api::Machine& machine) {
    Value candidate =
        Value::map({{"name", Value::string(pool.key.name.view())},
                    {"terms", Value::string("Reserved")},
                    {"pricePerHour", priceOf(pool.pricePerHour > 0 ? pool.pricePerHour : machine.examplePrice.perHour)},
                    {"maxNodes", Value::number(std::max({kFewestFirstNodes, 2 * pool.replicas, pool.maxReplicas}))}});
    if (pool.replicas > 2 * kFewestFirstNodes) candidate.set("step", Value::number(pool.replicas / kFewestFirstNodes));
    for (const Value& member : spec.children()) {
        if (isOneOf(member.key(), "machine deviceMode nodesPerRack"))
            candidate.set(member.key(), member);
        else if (isOneOf(member.key(), "zones racksPerBlock labels taints migLayout topologyManagerPolicy hami"))
            candidate.member("pool").set(member.key(), member);
    }
    return candidate;
}

void addWaits(FormBuilder& form) {
    const FieldPath list("spec.targets.waits");
    const std::size_t count = form.at(list).children().size();
    const auto waitsOf = [](Objects& objects) -> Value& {
        return objects.front().member("spec").member("targets").member("waits");
    };
    form.section("Waits, by job size");
    for (std::size_t i = 0; i < count; ++i) {
        const FieldPath entry = list.item(i);
        form.box(fmt::format("Size {}, GPUs", i + 1), entry / "upToGpus", kNumber, "any",
                 "For jobs of at most this many GPUs, and too large for a smaller size");
        form.box(fmt::format("Size {}, wait", i + 1), entry / "p95", kWord, "1h",
                 "95 in 100 of them may wait no longer");
    }
    FormField& sizes = form.box("Job sizes", list, kWord, {}, "How many sizes have a target");
    sizes.text = std::to_string(count);
    for (std::size_t number = 0; number <= std::max<std::size_t>(count, 6); ++number)
        sizes.choices.push_back(std::to_string(number));
    sizes.write = [waitsOf](Objects& objects, const std::string& text) {
        const auto wanted = static_cast<std::size_t>(parseInteger(text).value_or(0));
        Value& waits = waitsOf(objects);
        // The last is usually for any size, and stays the last.
        while (waits.children().size() > wanted)
            waits.children().erase(waits.children().end() - (waits.children().size() > 1 ? 2 : 1));
        while (waits.children().size() < wanted) {
            std::int64_t largest = 0;
            for (const Value& wait : waits.children())
                largest = std::max(largest, parseInteger(wait["upToGpus"].text()).value_or(0));
            const bool endsOpen = !waits.children().empty() && waits.children().back()["upToGpus"].isNull();
            Value& added = waits.append(Value::map({{"p95", Value::string("1h")}}));
            if (!endsOpen) continue;
            added.set("upToGpus",
                      Value::number(std::max<std::int64_t>(1, 8 * std::min<std::int64_t>(largest, 1 << 20))));
            std::swap(added, *(waits.children().end() - 2));
        }
    };
}

void addTargetFields(FormBuilder& form) {
    form.choice("Goal", "spec.goal", {"Cheapest", "BestService"},
                "The cheapest design that meets the targets, or the one that does best against them within the limits");
    addWaits(form);
    form.section("Resilience");
    form.box("Inference short", "spec.targets.inferenceShort", kWord, "no target",
             "The longest that a service may lack a replica; 0s for never");
    form.flag("With a rack lost", "spec.targets.rackLost", false, "Whether the targets must hold without any one rack");
    form.section("Limits");
    form.box("Budget, $ / h", "spec.limits.costPerHour", kNumber, "none");
    form.box("Power, kW", "spec.limits.kilowatts", kNumber, "none", "Of the candidates' servers");
}

void addCandidateFields(FormBuilder& form) {
    const FieldPath& entry = form.entry();
    form.box("Name", entry / "name", kWord, "the machine's", "It takes the place of a pool of this name");
    form.machine(entry / "machine");
    form.deviceMode(entry / "deviceMode", entry / "machine");
    form.section("Price of a server");
    form.choice("Terms", entry / "terms", {"Reserved", "Owned", "OnDemand"},
                "Owned and reserved servers are always paid for. The autoscaler orders those on demand");
    form.box("Price, $ / h", entry / "pricePerHour", kNumber, "none", "If it is owned, what it costs to run");
    form.box("Purchase, $", entry / "purchasePrice", kNumber, "if owned", "Spread over its lifetime");
    form.box("Lifetime", entry / "lifetime", kWord, "1460d");
    form.box("Power, kW", entry / "kilowatts", kNumber, "not given");
    form.section("Sizes to try");
    form.box("From", entry / "minNodes", kNumber, "0");
    form.box("To", entry / "maxNodes", kNumber, "");
    form.box("In steps of", entry / "step", kNumber, "1", "On demand, it is all or none unless you give a step");
    form.box("Servers a rack", entry / "nodesPerRack", kNumber, "4");
}

void addSearchFields(FormBuilder& form) {
    form.box("Seeds", "spec.seeds", kNumber, "3",
             "Each draws other jobs and other failures. A design must pass on all");
    form.choice("Quotas", "spec.quotas", {"None", "Fixed", "Borrowing"},
                "Share each design's GPUs among the tenants, with Kueue");
    form.box("Policies", "spec.policies", kNames, "Packing, MIG, Borrowing", "Those to try on the answer");
    form.box("Effort", "spec.effort", kNumber, "1000", "The most designs that are simulated in one sweep");
}

} // namespace

std::vector<FormPage> planForm() {
    return {{"Targets", "What a design must achieve.", addTargetFields},
            {"Machines", "Each candidate is a pool whose size is to be chosen.", addCandidateFields, "spec.candidates",
             newCandidate},
            {"Search", "Failures are those of the Scenario.", addSearchFields}};
}

Value firstPlanFor(const manifest::Document& document, const topology::Catalogue& catalogue) {
    Value plan = manifest::fromJson(R"({"apiVersion": "stowage/v1", "kind": "Plan", "metadata": {"name": "plan"},
        "spec": {"candidates": [], "targets": {"waits": [{"upToGpus": 1, "p95": "15m"}, {"p95": "2h"}],
                                               "inferenceShort": "10m"}}})");
    Value& candidates = plan.member("spec").member("candidates");
    for (const manifest::ManifestPtr& manifest : document.manifests()) {
        const auto pool = api::as<api::NodePool>(manifest->object);
        const api::Machine* machine = pool ? catalogue.find(pool->machine) : nullptr;
        if (machine && machine->gpus.count > 0 && candidates.children().size() < kMostFirstCandidates)
            candidates.append(candidateOf(*pool, manifest->tree()["spec"], *machine));
    }
    if (candidates.children().empty()) candidates.append(newCandidate(catalogue));
    return plan;
}

} // namespace stowage::views
