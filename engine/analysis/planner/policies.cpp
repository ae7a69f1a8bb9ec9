#include "engine/analysis/planner/policies.hpp"

#include "engine/api/demand.hpp"
#include "engine/api/kai.hpp"
#include "engine/api/kueue.hpp"
#include "engine/api/names.hpp"
#include "engine/api/scheduler_config.hpp"
#include "engine/api/volcano.hpp"
#include "engine/manifest/edits/edits.hpp"
#include "engine/manifest/edits/packing_edits.hpp"
#include "engine/topology/catalogue.hpp"

#include <algorithm>

namespace stowage::analysis::planner {
namespace {

using manifest::Value;
using Objects = std::vector<Value>;

/// Beside 1 each for CPU and memory.
constexpr int kGpuWeight = 10;

template <typename T>
Objects treesOf(const manifest::Document& document) {
    Objects trees;
    for (const manifest::ManifestPtr& manifest : document.manifests())
        if (api::as<T>(manifest->object)) trees.push_back(manifest->tree());
    return trees;
}

Result<Objects> packing(const Problem& problem) {
    if (problem.usesVolcano) return failure("Volcano places the work, and its binpack plugin is set in its ConfigMap");
    if (problem.usesKai) return failure("KAI places the work, and packs it unless its SchedulingShard says otherwise");
    Value resources = Value::list();
    const auto weigh = [&resources](Name resource, int weight) {
        resources.append(Value::map({{"name", Value::string(resource.view())}, {"weight", Value::number(weight)}}));
    };
    weigh(api::names::kCpu, 1);
    weigh(api::names::kMemory, 1);
    for (const Name resource : problem.gpuResources) weigh(resource, kGpuWeight);

    Objects configurations = treesOf<api::SchedulerConfiguration>(problem.document);
    if (configurations.empty()) configurations.push_back(manifest::blankSchedulerConfiguration());
    bool changes = false;
    for (Value& configuration : configurations) {
        if (configuration["profiles"].children().empty())
            configuration.member("profiles").append(manifest::blankSchedulerProfile());
        for (Value& profile : itemsOf(configuration, "profiles")) {
            const std::span<Value> plugins = itemsOf(profile, "pluginConfig");
            const auto written = std::ranges::find_if(
                plugins, [](const Value& plugin) { return plugin["name"].text() == "NodeResourcesFit"; });
            Value& fit =
                written != plugins.end()
                    ? *written
                    : profile.member("pluginConfig").append(Value::map({{"name", Value::string("NodeResourcesFit")}}));
            if (fit["args"]["scoringStrategy"]["type"].text() == "MostAllocated") continue;
            fit.member("args").set("scoringStrategy",
                                   Value::map({{"type", Value::string("MostAllocated")}, {"resources", resources}}));
            changes = true;
        }
    }
    if (!changes) return failure("the scheduler packs already");
    return configurations;
}

/// Ampere's GPUs cannot be had whole while they are in MIG mode, so those get a small pool beside the candidate's.
void partition(Value& candidates, std::size_t index, const Question::Candidate& decoded, const api::Machine& machine) {
    Value* candidate = &candidates.children()[index];
    if (machine.gpus.architecture == "Ampere") {
        const int most = std::max(2, decoded.sizes.back() / 4);
        candidate = &candidates.append(*candidate);
        candidate->set("name", Value::string(fmt::format("{}-mig", decoded.name)));
        candidate->erase("minNodes");
        candidate->set("maxNodes", Value::number(most));
        candidate->set("step", Value::number((most + 3) / 4));
    }
    candidate->set("deviceMode", Value::string("DRA"));
    manifest::setField(*candidate, "pool.migLayout", Value::string("Dynamic"));
}

Result<Objects> partitions(const Problem& problem) {
    Objects changed;
    std::vector<api::Demand::PossiblePartition> wanted;
    topology::Catalogue catalogue = topology::Catalogue::builtin();
    for (const manifest::ManifestPtr& manifest : problem.document.manifests()) {
        if (manifest->object) catalogue.add(manifest->object);
        const auto demand = api::as<api::Demand>(manifest->object);
        if (!demand || demand->possiblePartitions.empty()) continue;
        wanted.insert(wanted.end(), demand->possiblePartitions.begin(), demand->possiblePartitions.end());
        manifest::setField(changed.emplace_back(manifest->tree()), "spec.usePartitions", Value::boolean(true));
    }
    if (changed.empty()) return failure("no entry of a Demand takes a whole GPU and has a fitsPartition");

    Value& candidates =
        changed.emplace_back(findQuestion(problem.document)->tree()).member("spec").member("candidates");
    bool hasMig = false;
    for (std::size_t i = 0; i < problem.pools.size(); ++i) {
        const Question::Candidate& candidate = problem.question->candidates[i];
        const api::Machine& machine = *catalogue.find(candidate.machine);
        const auto couldGoThere = [&](const api::Demand::PossiblePartition& entry) {
            return machine.gpus.migProfile(entry.profile) &&
                   (entry.machines.empty() || std::ranges::count(entry.machines, candidate.machine) > 0);
        };
        if (std::ranges::none_of(wanted, couldGoThere)) continue;
        hasMig = true;
        partition(candidates, i, candidate, machine);
    }
    if (!hasMig) return failure("no candidate has the partitions that the work would fit in");
    return changed;
}

Value withoutBorders(Value queue) {
    Value& spec = queue.member("spec");
    const std::string_view cohort = queue["apiVersion"].text().ends_with("v1beta1") ? "cohort" : "cohortName";
    if (spec[cohort].text().empty()) {
        spec.set(cohort, Value::string("planned"));
        manifest::setField(spec, "preemption.reclaimWithinCohort", Value::string("Any"));
    }
    for (Value& group : itemsOf(spec, "resourceGroups"))
        for (Value& flavor : itemsOf(group, "flavors"))
            for (Value& resource : itemsOf(flavor, "resources"))
                for (const std::string_view limit : {"borrowingLimit", "lendingLimit"}) resource.erase(limit);
    return queue;
}

Result<Objects> borrowing(const Problem& problem) {
    Objects changed;
    if (problem.question->quotas == Question::Quotas::Fixed)
        manifest::setField(changed.emplace_back(findQuestion(problem.document)->tree()), "spec.quotas",
                           Value::string("Borrowing"));
    const Objects queues = treesOf<api::kueue::ClusterQueue>(problem.document);
    for (const Value& queue : queues)
        if (Value open = withoutBorders(queue); queues.size() > 1 && !(open == queue))
            changed.push_back(std::move(open));
    for (const Value& queue : treesOf<api::VolcanoQueue>(problem.document))
        if (!queue["spec"]["capability"].children().empty())
            changed.emplace_back(queue).member("spec").erase("capability");
    for (const Value& queue : treesOf<api::kai::Queue>(problem.document))
        if (queue["spec"]["resources"]["gpu"]["limit"].text() != "-1")
            manifest::setField(changed.emplace_back(queue), "spec.resources.gpu.limit", Value::number(-1));
    if (changed.empty()) return failure("no queue is kept from borrowing");
    return changed;
}

} // namespace

Result<ProblemPtr> underPolicy(const Problem& problem, Question::Policy policy) {
    const Result<Objects> objects = policy == Question::Policy::Packing ? packing(problem)
                                    : policy == Question::Policy::Mig   ? partitions(problem)
                                                                        : borrowing(problem);
    if (!objects) return failure(objects.error());
    manifest::Read<manifest::Document> document = problem.document;
    for (const Value& object : *objects)
        if (document) document = manifest::withObject(std::move(*document), object);
    if (!document) return failure(document.error().front().message);
    const manifest::Read<ProblemPtr> posed = poseProblem(std::move(*document), problem.options);
    if (!posed) return failure(posed.error().front().message);
    return *posed;
}

} // namespace stowage::analysis::planner
