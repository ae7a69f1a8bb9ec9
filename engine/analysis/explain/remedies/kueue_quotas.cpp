#include "engine/analysis/explain/remedies/remedies.hpp"
#include "engine/api/names.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

namespace stowage::analysis::remedies {
namespace {

using api::kueue::ClusterQueue;

/// The entry for one resource in one flavor of a ClusterQueue or a Cohort.
std::function<Value*(Value&)> entryOf(Name flavor, Name resource) {
    return [flavor, resource](Value& object) -> Value* {
        for (Value& group : itemsOf(object.member("spec"), "resourceGroups"))
            for (Value& listed : itemsOf(group, "flavors"))
                for (Value& entry : itemsOf(listed, "resources"))
                    if (flavor == listed["name"].text() && resource == entry["name"].text()) return &entry;
        return nullptr;
    };
}

void cover(Situation& situation, const ClusterQueue& queue, Name resource) {
    // What an operator adds to a job, such as Ray's submitter, is in no template, and is given a core and a gibibyte.
    const std::int64_t little = resource == api::names::kCpu ? 1000 : resource == api::names::kMemory ? 1 << 30 : 1;
    const Quantity quota =
        quantityOf(resource, std::max(largestRequest(situation, resource) * situation.missing, little));
    situation.propose(
        editing(FixKind::Quota,
                fmt::format("give the ClusterQueue {} a quota of {} {}", queue.key.name, quota.toString(), resource),
                {queue.key}, [resource, quota](Value& object) {
                    for (Value& group : itemsOf(object.member("spec"), "resourceGroups")) {
                        group.member("coveredResources").append(textValue(resource));
                        for (Value& flavor : itemsOf(group, "flavors"))
                            flavor.member("resources")
                                .append(Value::map(
                                    {{"name", textValue(resource)}, {"nominalQuota", textValue(quota.toString())}}));
                        return;
                    }
                }));
}

/// By flavor, then by resource.
using Lacks = std::map<Name, std::map<Name, Quantity>>;

/// From `quota for R in flavor F, N more needed`, or `..., previously ... (A) + current ... (B) > maximum ... (C)`.
Lacks lacksIn(std::string_view message) {
    Lacks lacks;
    const auto take = [&message](std::string_view before, std::string_view after) {
        message.remove_prefix(std::min(message.size(), std::min(message.find(before), message.size()) + before.size()));
        return message.substr(0, message.find(after));
    };
    const auto amount = [&take](std::string_view before, std::string_view after) {
        return Quantity::parse(take(before, after)).value_or(Quantity());
    };
    while (message.find(" quota for ") != std::string_view::npos) {
        const Name resource(take(" quota for ", " ")), flavor(take(" in flavor ", ","));
        if (!message.substr(flavor.view().size()).starts_with(", previously")) {
            lacks[flavor][resource] = amount(", ", " ");
            continue;
        }
        const Quantity earlier = amount("(", ")"), own = amount("(", ")"), most = amount("(", ")");
        lacks[flavor][resource] = own + earlier - most;
    }
    return lacks;
}

/// For a workload that waits behind another, and so has no message of its own.
Lacks lacksByRequests(const Situation& situation, const ClusterQueue& queue) {
    Lacks lacks;
    for (const controllers::Tenancy::Queue& each : situation.run.tenancy().queues) {
        for (const controllers::Tenancy::Quota& quota : each.quotas) {
            const bool isCpu = quota.resource == api::names::kCpu;
            const std::int64_t wanted = situation.shape().requests[quota.resource] * situation.missing;
            if (each.key == queue.key && wanted > 0 &&
                quota.used + static_cast<double>(wanted) / (isCpu ? 1000 : 1) > quota.deserved.value_or(0))
                lacks[quota.flavor][quota.resource] =
                    isCpu ? Quantity::fromMillis(wanted) : Quantity::fromUnits(wanted);
        }
    }
    return lacks;
}

void raiseQuotas(Situation& situation, const ClusterQueue& queue) {
    Lacks lacks = lacksIn(situation.why.message);
    if (lacks.empty() && situation.pod &&
        isOneOf(situation.why.reason.view(), "PendingEvaluation WaitingForQuota Preempted"))
        lacks = lacksByRequests(situation, queue);
    for (const auto& [flavor, amounts] : lacks) {
        for (const char* field : {"borrowingLimit", "nominalQuota"}) {
            Proposal steps;
            for (const auto& [resource, lack] : amounts)
                steps.push_back(raising(queue.key,
                                        fmt::format("the {} of {} in the ClusterQueue {} (flavor {})", field, resource,
                                                    queue.key.name, flavor),
                                        entryOf(flavor, resource), field, lack, lack));
            situation.propose(std::move(steps));
        }
    }
    if (queue.strict && (!lacks.empty() || situation.why.reason == "PendingEvaluation"))
        situation.propose(
            editing(FixKind::Setting,
                    fmt::format("let work pass the head of the ClusterQueue {} (BestEffortFIFO)", queue.key.name),
                    {queue.key}, setting("spec.queueingStrategy", textValue("BestEffortFIFO"))));
}

} // namespace

void ofKueueQuota(Situation& situation, const ClusterQueue& queue) {
    if (const Name resource = situation.quoted(": resource ", " unavailable in ClusterQueue"); !resource.empty())
        cover(situation, queue, resource);
    raiseQuotas(situation, queue);
}

} // namespace stowage::analysis::remedies
