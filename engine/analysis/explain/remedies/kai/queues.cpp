#include "engine/analysis/chain/waiter.hpp"
#include "engine/analysis/explain/remedies/remedies.hpp"
#include "engine/api/kai.hpp"
#include "engine/api/names.hpp"
#include "engine/controllers/kai/kai.hpp"
#include "engine/manifest/edits/kai_edits.hpp"
#include "engine/manifest/syntax/value_edits.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace stowage::analysis::remedies {
namespace {

namespace kai = api::kai;
using controllers::Tenancy;

constexpr std::size_t kMostKaiLeaves = 3;

/// Sets a label where the grouper reads it, or the field of a PodGroup that is written.
Step markingForKai(const Situation& situation, FixKind kind, std::string description, Name label, std::string field,
                   Name value) {
    return editing(kind, std::move(description), groupWriters(situation), [=](Value& object) {
        if (object["kind"].text() == "PodGroup") return setField(object, "spec." + field, textValue(value));
        object.member("metadata").member("labels").set(label.view(), textValue(value));
        forEachMap(object, [&](Value& map) {
            if (map.key() == "labels" && map.find(label.view())) map.set(label.view(), textValue(value));
        });
    });
}

Step submittingToKai(const Situation& situation, Name queue) {
    return markingForKai(situation, FixKind::Correct, fmt::format("submit it to the queue {}", queue), kai::kQueueLabel,
                         "queue", queue);
}

/// The chart's two queues are there even if the input leaves them out.
void editKaiQueue(Draft& draft, const Tenancy::Queue& queue, const Rewrite& rewrite) {
    if (!draft.has(queue.key)) draft.assume(manifest::queueOfKaiChart(queue.name));
    draft.edit(queue.key, rewrite);
}

/// `each` is what one pod takes, and `lack` how much more the bound has to be at a first guess.
Step raisingKaiBound(const Tenancy::Queue& queue, const Tenancy::Quota& quota, bool isLimit, double lack, double each) {
    const Tenancy::Path path = isLimit ? quota.limitPath : quota.deservedPath;
    const double from = (isLimit ? quota.limit : quota.deserved).value_or(0), unit = quota.fieldUnit.value_or(1);
    const std::string what =
        fmt::format("the {} of {} in the queue {}", path.back(), path[path.size() - 2], queue.name);
    // A bound of 0 on CPU or memory is one that was left out.
    if (!api::isExtendedResource(quota.resource) && from == 0)
        return plainStep(FixKind::Quota, fmt::format("set {} to -1, which is no bound", what), [=](Draft& draft) {
            editKaiQueue(draft, queue, [&](Value& object) { setField(object, path, Value::number(-1)); });
        });
    constexpr int kMostSteps = 100'000;
    const double step = quota.resource == api::names::kMemory ? std::max(each, unit) : 1;
    auto apply = [=](Draft& draft, int amount) {
        const double to = from + step * amount;
        const std::string written = fmt::format("{:.10g}", unit == 1 ? to : std::ceil(to / unit));
        editKaiQueue(draft, queue, [&](Value& object) { setField(object, path, Value(Value::Type::Number, written)); });
        draft.promise(quota.resource, Quantity::fromUnits(static_cast<std::int64_t>(std::min(to, 1e18))));
        return fmt::format("raise {} from {:.10g} to {}", what, from / unit, written);
    };
    return {FixKind::Quota, what, std::move(apply),
            static_cast<int>(std::clamp<double>(std::ceil(lack / step), 1, kMostSteps)), kMostSteps};
}

void raiseKaiBounds(Situation& situation, const Tenancy& tenancy, const cluster::QuotaShort& shortage) {
    const auto queue = std::ranges::find(tenancy.queues, shortage.queue, &Tenancy::Queue::key);
    if (queue == tenancy.queues.end()) return;
    const bool isLimit = shortage.limit == cluster::QuotaShort::Limit::Ceiling;
    Proposal steps;
    for (const cluster::QuotaShort::Lack& lack : shortage.lacks)
        if (const auto quota = std::ranges::find(queue->quotas, lack.resource, &Tenancy::Quota::resource);
            quota != queue->quotas.end())
            steps.push_back(
                raisingKaiBound(*queue, *quota, isLimit, lack.missing().approximate(), lack.wanted.approximate()));
    situation.propose(std::move(steps));
    if (!isLimit)
        situation.propose(markingForKai(situation, FixKind::Priority,
                                        "make it preemptible, so that it may go over the quota",
                                        kai::kPreemptibilityLabel, "preemptibility", Name("preemptible")));
}

void supplyKaiQueue(Situation& situation, Name name) {
    const std::vector<const kai::Queue*> queues = situation.cluster.objects().all<kai::Queue>();
    const auto* own = situation.cluster.objects().find<kai::Queue>(name);
    // One that exists is ignored for want of an ancestor.
    for (std::size_t depth = 0; own && depth < queues.size(); ++depth) {
        const auto* parent = situation.cluster.objects().find<kai::Queue>(own->parent);
        if (!parent && !own->parent.empty()) situation.propose(creating(manifest::queueOfKaiChart(own->parent)));
        if (!parent) return;
        own = parent;
    }
    if (const Name meant = nearestName(name, namesOf(queues)); !meant.empty())
        situation.propose(submittingToKai(situation, meant));
    if (!name.empty() && !own) situation.propose(creating(manifest::queueOfKaiChart(name)));
}

/// What it reclaims is bounded by its fair share, which starts from its quota.
void claimMoreOfKai(Situation& situation, const Tenancy::Queue& queue) {
    using enum controllers::NoPreemption::Ground;
    const std::optional<controllers::NoPreemption> found = noPreemptionOf(situation.waiter());
    if (!found) return;
    const Name gpu("nvidia.com/gpu");
    const auto quota = std::ranges::find(queue.quotas, gpu, &Tenancy::Quota::resource);
    const double wanted =
        static_cast<double>(std::max<std::int64_t>(1, largestRequest(situation, gpu))) * situation.missing;
    if ((found->ground == BeyondShare || found->ground == WithinShare) && quota != queue.quotas.end() &&
        quota->deserved)
        situation.propose(raisingKaiBound(queue, *quota, false, quota->used + wanted - *quota->deserved, 1));
    if (found->ground == SwitchedOff)
        situation.propose(
            editing(FixKind::Setting, fmt::format("enable KAI's action {}", found->setting), {found->where},
                    setting(fmt::format("spec.actions.{}.enabled", found->setting), Value::boolean(true))));
}

} // namespace

void ofKai(Situation& situation) {
    if (!situation.pod || !controllers::kaiScheduler().isFor(situation.run.world(), situation.cluster[situation.pod]))
        return;
    situation.queueHasOwnRemedies = true;
    mendKaiWorkload(situation);
    const cluster::GroupId group = situation.cluster[situation.pod].group;
    if (!group || !situation.cluster[group].object) return;
    const Name name = situation.cluster[group].queue;
    const Tenancy tenancy = situation.run.tenancy();
    const auto own = std::ranges::find(tenancy.queues, api::ObjectKey{kai::kApiGroup, Name("Queue"), {}, name},
                                       &Tenancy::Queue::key);
    if (own == tenancy.queues.end()) return supplyKaiQueue(situation, name);

    if (const auto* shortage = situation.why.as<cluster::QuotaShort>())
        return raiseKaiBounds(situation, tenancy, *shortage);
    if (!situation.isRefused(cluster::QueueRefuses::Fault::HasChildren)) return claimMoreOfKai(situation, *own);
    for (std::size_t offered = 0; const Tenancy::Queue& child : tenancy.queues)
        if (child.parent == own - tenancy.queues.begin() && offered++ < kMostKaiLeaves)
            situation.propose(submittingToKai(situation, child.name));
}

} // namespace stowage::analysis::remedies
