#include "engine/analysis/schedulers/draft.hpp"

#include "engine/api/names.hpp"
#include "engine/core/text.hpp"
#include "engine/manifest/document/recorded.hpp"
#include "engine/manifest/syntax/value_edits.hpp"

#include <algorithm>
#include <cmath>

namespace stowage::analysis::schedulers {
namespace {

using manifest::setField;
using manifest::Value;

constexpr std::string_view kMarksOfSharing = "gpu-fraction gpu-memory gpu-fraction-num-devices runai-gpu-group";

void eraseMarksIn(Value& holder, std::string_view list, bool keepsSharing) {
    Value* marks = holder.find(list);
    if (!marks) return;
    std::erase_if(marks->children(), [keepsSharing](const Value& mark) {
        return isSchedulersMark(mark.key()) && !(keepsSharing && isOneOf(mark.key(), kMarksOfSharing));
    });
    if (marks->children().empty()) holder.erase(list);
}

void eraseMarks(Value* holder, bool keepsSharing = false) {
    for (const std::string_view list : {"labels", "annotations"})
        if (holder) eraseMarksIn(*holder, list, keepsSharing);
}

/// Null if it is not there.
Value* findAt(Value& object, std::string_view path) {
    Value* found = &object;
    for (const std::string_view key : split(path, '.')) found = found ? found->find(key) : nullptr;
    return found;
}

void eraseAt(Value& object, std::string_view path) {
    if (findAt(object, path)) setField(object, path, {});
}

Value valueOf(const api::Toleration& toleration) {
    constexpr std::string_view kMatches[] = {"Equal", "Exists", "Lt", "Gt"},
                               kEffects[] = {"", "NoSchedule", "PreferNoSchedule", "NoExecute"};
    Value written = Value::map();
    for (const auto& [field, text] : {std::pair("key", toleration.key.view()),
                                      {"operator", kMatches[static_cast<std::size_t>(toleration.match)]},
                                      {"value", toleration.value.view()},
                                      {"effect", kEffects[static_cast<std::size_t>(toleration.effect)]}})
        if (!text.empty()) written.set(field, Value::string(text));
    return written;
}

bool isPlaced(const Value& podSpec) {
    return !podSpec["nodeName"].text().empty();
}

void makePodNeutral(const PodPlace& pod, const Work& work, bool keepsSharedGpus) {
    eraseMarks(pod.metadata, keepsSharedGpus || isPlaced(pod.spec));
    for (const std::string_view field : {"schedulerName", "schedulingGroup", "workloadRef"}) pod.spec.erase(field);
    if (Value* gates = pod.spec.find("schedulingGates")) {
        std::erase_if(gates->children(), [](const Value& gate) { return isSchedulersMark(gate["name"].text()); });
        if (gates->children().empty()) pod.spec.erase("schedulingGates");
    }
    if (work.movesPriority && !work.priorityClass.empty()) {
        pod.spec.set("priorityClassName", Value::string(work.priorityClass.view()));
        if (pod.spec.find("priority")) pod.spec.set("priority", Value::number(work.priority));
        pod.spec.erase("preemptionPolicy");
    }
    for (const auto& [key, value] : work.nodeSelector)
        if (!pod.spec["nodeSelector"].find(key.view()))
            pod.spec.member("nodeSelector").set(key.view(), Value::string(value.view()));
    for (const api::Toleration& toleration : work.tolerations)
        if (const Value written = valueOf(toleration);
            std::ranges::count(pod.spec["tolerations"].children(), written) == 0)
            pod.spec.member("tolerations").append(written);
    const std::span<Value> containers = itemsOf(pod.spec, "containers");
    if (work.sharedGpus > 0 && !keepsSharedGpus && !isPlaced(pod.spec) && !containers.empty())
        containers.front().member("resources").member("limits").set("nvidia.com/gpu", Value::number(work.sharedGpus));
}

void claimInPod(Value& podSpec, std::string_view name, int count) {
    const Value claim =
        Value::map({{"name", Value::string(name)},
                    {"resourceClaimTemplateName", Value::string(Draft::templateForGpus(count).view())}});
    podSpec.member("resourceClaims").append(claim);
}

} // namespace

Value objectNamed(std::string_view apiVersion, std::string_view kind, Name name, Name ns) {
    Value metadata = Value::map({{"name", Value::string(name.view())}});
    if (!ns.empty()) metadata.set("namespace", Value::string(ns.view()));
    return Value::map(
        {{"apiVersion", Value::string(apiVersion)}, {"kind", Value::string(kind)}, {"metadata", std::move(metadata)}});
}

Value amountOf(double amount, Name resource) {
    constexpr double kLargest = 1e18;
    if (amount != std::floor(amount))
        return Value::string(Quantity::fromMillis(std::llround(amount * 1000)).toString());
    const auto units = static_cast<std::int64_t>(std::min(amount, kLargest));
    return resource == api::names::kMemory
               ? Value::string(Quantity::fromUnits(units, Quantity::Format::Binary).toString())
               : Value::number(units);
}

Draft::Draft(Value object, Form form, Value runtime)
    : m_object(std::move(object)), m_form(form), m_runtime(std::move(runtime)) {}

void Draft::editPods(Pods which, const std::function<void(const PodPlace&)>& edit) {
    if (m_form == Form::Entry) {
        if (!m_object["podSpec"].isMap()) m_object.set("podSpec", Value::map());
        return edit({m_object.member("podSpec"), nullptr, false});
    }
    forEachPod(m_runtime.isNull() ? m_object : m_runtime, [&](const PodPlace& pod) {
        if (which == Pods::All || !pod.isHelper) edit(pod);
    });
}

void Draft::makeNeutral(const Work& work, bool keepsSharedGpus) {
    editPods(Pods::All, [&](const PodPlace& pod) { makePodNeutral(pod, work, keepsSharedGpus); });
    if (m_form == Form::Entry) {
        m_object.erase("queue");
        return eraseMarks(&m_object);
    }
    if (m_object["kind"].text() == "Pod") return;
    for (const std::string_view path : {"metadata", "spec", "spec.jobTemplate.metadata"})
        eraseMarks(findAt(m_object, path), true);
    if (Value* selector = findAt(m_object, "spec.selector")) eraseMarksIn(*selector, "matchLabels", true);
    for (const std::string_view path :
         {"spec.scheduling", "spec.jobTemplate.spec.scheduling", "spec.runPolicy.schedulingPolicy"})
        eraseAt(m_object, path);
    if (!m_runtime.isNull()) eraseAt(m_runtime, "spec.podGroupPolicy");
    // Such a job is suspended only for Kueue to let it go.
    for (const std::string_view path : {"spec.suspend", "spec.runPolicy.suspend", "spec.jobTemplate.spec.suspend"})
        if (work.wasInKueue && (path != "spec.suspend" || m_object["kind"].text() != "CronJob"))
            eraseAt(m_object, path);
}

void Draft::label(std::string_view key, std::string_view value) {
    if (m_form == Form::Part) return;
    (m_form == Form::Entry ? m_object : m_object.member("metadata")).member("labels").set(key, Value::string(value));
    if (Value* job = findAt(m_object, "spec.jobTemplate"))
        job->member("metadata").member("labels").set(key, Value::string(value));
}

void Draft::annotate(std::string_view key, std::string_view value) {
    if (m_form == Form::Workload) m_object.member("metadata").member("annotations").set(key, Value::string(value));
}

void Draft::annotateJobs(std::string_view key, std::string_view value) {
    Value* job = m_object["kind"].text() == "Job" ? &m_object : findAt(m_object, "spec.jobTemplate");
    if (job) job->member("metadata").member("annotations").set(key, Value::string(value));
}

void Draft::markPods(std::string_view list, std::string_view key, std::string_view value, Pods which) {
    editPods(which, [&](const PodPlace& pod) {
        if (pod.metadata) pod.metadata->member(list).set(key, Value::string(value));
    });
}

void Draft::labelPods(std::string_view key, std::string_view value, Pods which) {
    markPods("labels", key, value, which);
}

void Draft::annotatePods(std::string_view key, std::string_view value, Pods which) {
    markPods("annotations", key, value, which);
}

void Draft::setInPods(std::string_view path, const Value& value, Pods which) {
    editPods(which, [&](const PodPlace& pod) { setField(pod.spec, path, value); });
}

void Draft::nameQueue(Name tenant, Name queue) {
    m_object.member("queue").set(tenant.view(), Value::string(queue.view()));
}

std::set<int> Draft::claimGpus(Name resource) {
    std::set<int> counts;
    if (m_form == Form::Entry) {
        const auto count = static_cast<int>(parseInteger(m_object["gpus"].text()).value_or(1));
        if (count == 0) return counts;
        m_object.set("gpus", Value::number(0));
        claimInPod(m_object.member("podSpec"), "gpus", count);
        return {count};
    }
    editPods(Pods::All, [&](const PodPlace& pod) {
        std::vector<std::pair<std::string, int>> claims;
        for (Value& container : isPlaced(pod.spec) ? std::span<Value>() : itemsOf(pod.spec, "containers")) {
            std::int64_t count = 0;
            for (const std::string list : {"requests", "limits"})
                if (const Value* amount = container["resources"][list].find(resource.view())) {
                    count = Quantity::parse(amount->text()).value_or(Quantity()).units();
                    setField(container, std::array<std::string, 3>{"resources", list, resource.str()}, {});
                }
            if (count <= 0) continue;
            claims.emplace_back(fmt::format("gpus-{}", claims.size()), std::min<std::int64_t>(count, 1'000'000));
            container.member("resources")
                .member("claims")
                .append(Value::map({{"name", Value::string(claims.back().first)}}));
        }
        for (const auto& [name, count] : claims) {
            claimInPod(pod.spec, name, count);
            counts.insert(count);
        }
    });
    return counts;
}

void Draft::accompany(Value companion) {
    if (m_form != Form::Workload) return;
    if (const Value* at = m_object["metadata"]["annotations"].find("stowage/submit-at"))
        companion.member("metadata").member("annotations").set(at->key(), *at);
    m_companions.push_back(std::move(companion));
}

std::vector<Value> Draft::finish() {
    if (m_form == Form::Entry && m_object["podSpec"].children().empty()) m_object.erase("podSpec");
    if (!m_runtime.isNull()) m_companions.push_back(std::move(m_runtime));
    m_companions.push_back(manifest::notForApply(std::move(m_object)));
    return std::move(m_companions);
}

} // namespace stowage::analysis::schedulers
