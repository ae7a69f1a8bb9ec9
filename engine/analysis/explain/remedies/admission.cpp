#include "engine/analysis/explain/remedies/remedies.hpp"
#include "engine/api/names.hpp"
#include "engine/api/operator_workloads.hpp"
#include "engine/api/policy.hpp"
#include "engine/controllers/scheduler.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

#include <fmt/ranges.h>

namespace stowage::analysis::remedies {
namespace {

constexpr int kMostUnits = 1'000'000;

void forEachContainer(Value& spec, const Rewrite& visit) {
    for (const char* list : {"initContainers", "containers"})
        for (Value& container : itemsOf(spec, list)) visit(container);
}

void setAmount(Value& container, std::string_view side, std::string_view resource, Value amount) {
    container.member("resources").member(side).set(resource, std::move(amount));
}

/// A container that is silent is given what it states on the other side, or what a neighbour states, or else a little.
void stateAmount(Value& spec, const std::string& side, const std::string& resource) {
    const auto stated = [&](const Value& container) {
        const Value& own = container["resources"][side][resource];
        return own.isNull() ? container["resources"][side == "limits" ? "requests" : "limits"][resource] : own;
    };
    const Value little = textValue(resource == "cpu" ? "100m" : "128Mi");
    Value ofMain = little;
    for (const Value& container : spec["containers"].children())
        if (ofMain == little && !stated(container).isNull()) ofMain = stated(container);
    for (const char* list : {"initContainers", "containers"}) {
        for (Value& container : itemsOf(spec, list)) {
            // What an init container asks for is not added to the rest, so it costs nothing to be generous.
            const bool runsAlone = list[0] == 'i' && container["restartPolicy"].isNull();
            const Value own = stated(container);
            if (side == "limits" || own.isNull())
                setAmount(container, side, resource, !own.isNull() ? own : runsAlone ? ofMain : little);
        }
    }
}

void stateWhatQuotaDemands(Situation& situation) {
    const auto* unstated = situation.why.as<cluster::UnstatedAmounts>();
    if (!unstated) return;
    std::vector<std::string> demanded;
    for (const Name limited : unstated->limited) demanded.push_back(limited.str());
    situation.propose(situation.onPodSpecs(FixKind::Correct,
                                           fmt::format("set {} on every container, as the quota {} demands",
                                                       fmt::join(demanded, " and "), unstated->quota),
                                           [demanded](Value& spec) {
                                               for (const std::string& each : demanded)
                                                   stateAmount(spec,
                                                               each.starts_with("limits.") ? "limits" : "requests",
                                                               each.ends_with("cpu") ? "cpu" : "memory");
                                           }));
}

void raiseResourceQuota(Situation& situation) {
    const auto* shortage = situation.why.as<cluster::QuotaShort>();
    if (!shortage || shortage->limit != cluster::QuotaShort::Limit::ResourceQuota) return;
    Proposal steps;
    for (const cluster::QuotaShort::Lack& lack : shortage->lacks) {
        const Quantity wanted = Quantity::fromNanos(lack.wanted.nanos() * situation.missing, lack.wanted.format());
        steps.push_back(raising(
            shortage->queue, fmt::format("{} in the quota {}", lack.resource, shortage->queueName),
            [](Value& object) { return &object.member("spec").member("hard"); }, lack.resource.str(),
            wanted - lack.left, lack.wanted));
    }
    situation.propose(std::move(steps));
}

void fitContainer(Value& container, const api::LimitRange::Limit& limit) {
    const auto amountOf = [&container](const char* side, Name resource) {
        return std::as_const(container)["resources"][side][resource.view()];
    };
    for (const auto& [resource, least] : limit.min)
        for (const char* side : {"requests", "limits"})
            if (const Value own = amountOf(side, resource); own.isNull() ? limit.perPod : quantityIn(own) < least)
                setAmount(container, side, resource.view(), textValue(least.toString()));
    for (const api::ResourceList* list : {&limit.max, &limit.defaultLimit, &limit.maxRatio})
        for (const auto& [resource, amount] : *list)
            if (const Value request = amountOf("requests", resource);
                !request.isNull() && amountOf("limits", resource).isNull())
                setAmount(container, "limits", resource.view(), request);
    for (const auto& [resource, ratio] : limit.maxRatio)
        if (const Value most = amountOf("limits", resource); !most.isNull())
            setAmount(container, "requests", resource.view(), most);
}

void meetLimitRanges(Situation& situation) {
    const bool isAbove = situation.invalid(cluster::InvalidSpec::Fault::AboveLimitRange) != nullptr;
    if (!isAbove && !situation.invalid(cluster::InvalidSpec::Fault::LimitRange)) return;
    for (const api::LimitRange* range : situation.cluster.objects().all<api::LimitRange>(situation.ns)) {
        situation.propose(situation.onPodSpecs(
            FixKind::Correct, fmt::format("state requests and limits that the LimitRange {} accepts", range->key.name),
            [limits = range->limits](Value& spec) {
                for (const api::LimitRange::Limit& limit : limits)
                    forEachContainer(spec, [&limit](Value& container) { fitContainer(container, limit); });
            }));
        if (!situation.pod || !isAbove) continue;
        api::ResourceList largest, total;
        for (const api::Container& container : situation.cluster[situation.pod].spec->containers) {
            api::ResourceList own = container.resources.limits;
            own.raiseTo(container.resources.requests);
            largest.raiseTo(own);
            total.add(own);
        }
        Proposal steps;
        for (std::size_t i = 0; i < range->limits.size(); ++i)
            for (const auto& [resource, most] : range->limits[i].max)
                if (const Quantity lack = (range->limits[i].perPod ? total : largest).amountOf(resource) - most;
                    lack.sign() > 0)
                    steps.push_back(raising(
                        range->key,
                        fmt::format("the most {} for a {} in the LimitRange {}", resource,
                                    range->limits[i].perPod ? "pod" : "container", range->key.name),
                        [i](Value& object) {
                            const std::span<Value> limits = itemsOf(object.member("spec"), "limits");
                            return i < limits.size() ? limits[i].find("max") : nullptr;
                        },
                        resource.str(), lack, lack));
        situation.propose(std::move(steps));
    }
}

template <typename Class>
void supplyClass(Situation& situation, Name name, const char* field, Value object, std::string_view detail) {
    if (name.empty()) return;
    if (const Name meant = nearestName(name, namesOf(situation.cluster.objects().all<Class>())); !meant.empty())
        situation.propose(situation.onObjects(FixKind::Correct,
                                              fmt::format("correct {} from {} to {}", field, name, meant),
                                              replacing(field, name, meant)));
    if (!object.isNull()) situation.propose(creating(std::move(object), detail));
}

void supplyClasses(Situation& situation) {
    const Name priority = situation.missingName("PriorityClass");
    std::vector<int> values;
    for (const api::PriorityClass* each : situation.cluster.objects().all<api::PriorityClass>())
        values.push_back(each->value);
    Value priorityClass;
    const std::optional<int> value = valueMeantBy(priority, values);
    if (value)
        (priorityClass = newObject("scheduling.k8s.io/v1", "PriorityClass", {}, priority))
            .set("value", Value::number(*value));
    else if (!priority.empty())
        situation.notes.push_back(
            fmt::format("Create the PriorityClass {}. Only its author knows what value it should have.", priority));
    supplyClass<api::PriorityClass>(
        situation, priority, "priorityClassName", priorityClass,
        fmt::format(", with the value {}, or the one that its author meant", value.value_or(0)));

    const Name runtime = situation.missingName("RuntimeClass");
    Value runtimeClass = newObject("node.k8s.io/v1", "RuntimeClass", {}, runtime);
    runtimeClass.set("handler", textValue(runtime));
    supplyClass<api::RuntimeClass>(situation, runtime, "runtimeClassName", runtimeClass, "");

    if (const auto* conflict = situation.invalid(cluster::InvalidSpec::Fault::RuntimeClassSelector))
        situation.propose(situation.onPodSpecs(
            FixKind::Correct, fmt::format("leave the selector on {} to the RuntimeClass", conflict->subject),
            [key = conflict->subject](Value& spec) {
                setField(spec, std::vector<std::string>{"nodeSelector", key.str()}, {});
            }));

    const auto job = api::as<api::TrainJob>(situation.root.object);
    if (!job || situation.missingName(job->templateSource()->kind.view()).empty()) return;
    const auto runtimes = situation.cluster.objects().inAnyNamespace<api::TrainingRuntime>();
    const Name meant = nearestName(job->runtime, namesOf(runtimes));
    for (const api::TrainingRuntime* other : runtimes)
        if (other->key.name == job->runtime || other->key.name == meant)
            situation.propose(situation.onObjects(
                FixKind::Correct, fmt::format("use the {} {}", other->key.kind, other->key.name),
                setting("spec.runtimeRef",
                        Value::map({{"name", textValue(other->key.name)}, {"kind", textValue(other->key.kind)}}))));
}

/// Empty unless the name is a slip of the pen: nearly that of one which is modelled, and with no sign that it runs.
Name schedulerMeantBy(const Situation& situation, Name own) {
    for (const cluster::Pod& pod : situation.run.cluster().pods())
        if (pod.shape->schedulerName == own && pod.source && (pod.source->status.message || !pod.nodeName.empty()))
            return {};
    // Nearly every scheduler's name ends so, which makes no two of them alike.
    const auto stemOf = [](Name name) { return replaced(name.str(), "-scheduler", ""); };
    constexpr std::size_t kShortStem = 4;
    for (const controllers::Scheduler* scheduler : situation.run.world().settings.schedulers) {
        const Name known = scheduler->usualName();
        if (known.empty() || known == own || nearestName(own, {known}).empty()) continue;
        const std::string stem = stemOf(known), written = stemOf(own);
        const bool hasSuffix = written != own.view();
        if (!hasSuffix || (stem.size() > kShortStem ? !nearestWord(written, {stem}).empty()
                                                    : std::ranges::is_permutation(written, stem)))
            return known;
    }
    return {};
}

void release(Situation& situation) {
    if (situation.why.as<cluster::Suspended>())
        situation.propose(situation.onObjects(FixKind::Release, "resume it", [](Value& object) {
            for (const char* path : {"spec.suspend", "spec.runPolicy.suspend", "spec.paused"})
                if (fieldAt(object, path).text() == "true") setField(object, path, Value::boolean(false));
        }));
    if (!situation.pod) return;
    std::set<Name> gates;
    for (const cluster::PodId pod : situation.waiting)
        for (const Name gate : situation.cluster[pod].spec->schedulingGates) gates.insert(gate);
    // Lifting Kueue's would only slip past the queue.
    std::erase_if(gates, [](Name gate) { return gate.view().starts_with("kueue.x-k8s.io/"); });
    if (!gates.empty())
        situation.propose(situation.onPodSpecs(FixKind::Release,
                                               fmt::format("lift the scheduling gate {}", fmt::join(gates, " and ")),
                                               [gates](Value& spec) {
                                                   eraseItems(spec, "schedulingGates", [&](const Value& gate) {
                                                       return gates.contains(Name(gate["name"].text()));
                                                   });
                                               }));
    if (!situation.why.as<cluster::UnknownScheduler>()) return;
    const Name own = situation.shape().schedulerName;
    // Another scheduler would know nothing of this one's queues and quotas.
    if (const Name meant = schedulerMeantBy(situation, own); !meant.empty())
        situation.propose(situation.onObjects(FixKind::Correct,
                                              fmt::format("correct its scheduler from {} to {}", own, meant),
                                              replacing("schedulerName", own, meant)));
    else
        situation.notes.push_back(
            fmt::format("Only {} can say why it waits, and no rerun can show that a change would help. Check that it "
                        "runs, and read its Events.",
                        own));
}

void changeRollout(Situation& situation) {
    const cluster::Cluster& cluster = situation.run.cluster();
    const bool isDeployment = api::as<api::Deployment>(situation.root.object) != nullptr;
    if (isDeployment ? situation.root.children.size() < 2 : !api::as<api::DaemonSet>(situation.root.object)) return;
    if (!isDeployment && api::as<api::DaemonSet>(cluster[situation.root.id].object)->maxSurge.value == 0) return;
    const char* field = isDeployment ? "spec.strategy" : "spec.updateStrategy";
    const Value oneByOne = Value::map({{"maxSurge", Value::number(0)}, {"maxUnavailable", Value::number(1)}});
    situation.propose(editing(
        FixKind::Setting, "roll out by stopping an old pod before starting a new one (maxSurge 0, maxUnavailable 1)",
        {situation.root.object->key},
        setting(field, Value::map({{"type", textValue("RollingUpdate")}, {"rollingUpdate", oneByOne}}))));
    if (isDeployment)
        situation.propose(editing(FixKind::Setting, "change the rollout's strategy to Recreate",
                                  {situation.root.object->key},
                                  setting(field, Value::map({{"type", textValue("Recreate")}}))));
}

} // namespace

Step raising(const api::ObjectKey& key, std::string what, std::function<Value*(Value&)> find, std::string field,
             Quantity lack, Quantity unit, Quantity beside) {
    // Devices and cores are raised one at a time; bytes, by what a pod takes.
    if (unit.sign() <= 0 || (unit.isWhole() && lack.isWhole() && unit.units() <= 4096)) unit = Quantity::fromUnits(1);
    const auto guess = std::clamp<__int128_t>((lack.nanos() + unit.nanos() - 1) / unit.nanos(), 1, kMostUnits);
    auto apply = [key, what, find = std::move(find), field = std::move(field), unit, beside](Draft& draft, int amount) {
        std::string description;
        draft.edit(key, [&](Value& object) {
            Value* map = find(object);
            if (!map || !map->find(field)) return;
            const Quantity from = quantityIn((*map)[field]);
            const Quantity to =
                Quantity::fromNanos(from.nanos() + unit.nanos() * amount, (from.sign() > 0 ? from : unit).format());
            map->set(field, textValue(to.toString()));
            const std::string resource = map->find("name") ? (*map)["name"].text() : field;
            if (key.group != "karpenter.sh") draft.promise(Name(replaced(resource, "requests.", "")), to + beside);
            description = fmt::format("raise {} from {} to {}", what, from.toString(), to.toString());
        });
        return description;
    };
    return {FixKind::Quota, std::move(what), std::move(apply), static_cast<int>(guess), kMostUnits};
}

Step labelling(Name ns, const api::Labels& labels) {
    std::vector<std::string> pairs;
    for (const auto& [key, value] : labels) pairs.push_back(fmt::format("{}={}", key, value));
    return plainStep(
        FixKind::Setting, fmt::format("label the namespace {} {}", ns, fmt::join(pairs, ", ")),
        [ns, labels](Draft& draft) {
            const api::ObjectKey identity = keyOf("", "Namespace", {}, ns);
            draft.assume(newObject("v1", "Namespace", {}, ns));
            draft.edit(identity, [&labels](Value& object) {
                for (const auto& label : labels)
                    object.member("metadata").member("labels").set(label.first.view(), textValue(label.second));
            });
        });
}

void ofAdmission(Situation& situation) {
    stateWhatQuotaDemands(situation);
    raiseResourceQuota(situation);
    meetLimitRanges(situation);
    supplyClasses(situation);
    release(situation);
    changeRollout(situation);
}

} // namespace stowage::analysis::remedies
