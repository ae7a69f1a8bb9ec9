#include "engine/simulation/run_input.hpp"

#include "engine/api/karpenter.hpp"
#include "engine/api/kueue.hpp"
#include "engine/api/plan_question.hpp"
#include "engine/api/pod_autoscaler.hpp"
#include "engine/api/provisioning.hpp"
#include "engine/controllers/api_server/objects.hpp"
#include "engine/controllers/scheduler.hpp"
#include "engine/manifest/document/identity.hpp"
#include "engine/simulation/adoption.hpp"
#include "engine/simulation/clouds/cloud_pools.hpp"
#include "engine/simulation/generated_demand.hpp"
#include "engine/simulation/operated_work.hpp"
#include "engine/simulation/provenance.hpp"
#include "engine/simulation/release_choice.hpp"
#include "engine/simulation/replaced_pools.hpp"
#include "engine/simulation/schedulers.hpp"
#include "engine/simulation/size_limits.hpp"
#include "engine/topology/gpu_doubts.hpp"
#include "engine/topology/node_factory.hpp"

#include <algorithm>
#include <span>
#include <unordered_set>

namespace stowage::simulation {

using AgendaItems = std::vector<std::shared_ptr<const AgendaItem>>;

struct Groundwork {
    OperatedWork operated;
    Notices notices;
    api::Platform platform = api::Platform::None;
    std::int64_t recordedAt = 0;
    CloudPools clouds;
    std::set<api::ObjectKey> services;
    std::vector<std::shared_ptr<const api::Demand>> demands;
    AgendaItems agenda;
    std::vector<const controllers::Scheduler*> unseen = allSchedulers(); ///< Those of which there is no sign.
    /// At first all. After that, of the work only what the checks of the whole input found something in.
    std::vector<api::ObjectPtr> objects;
};

namespace {

void add(AgendaItems& agenda, AgendaItem item) {
    agenda.push_back(std::make_shared<const AgendaItem>(std::move(item)));
}

/// Takes out each job that has the name of one that is submitted earlier.
std::vector<api::ObjectPtr> takeResubmissions(std::vector<api::ObjectPtr>& objects) {
    const auto timeOf = [](const api::ObjectPtr& object) { return object->timing.submitAt.value_or(Time{0}); };
    std::unordered_map<api::ObjectKey, Time> firsts;
    for (const api::ObjectPtr& object : objects)
        if (timeOf(object) > Time{0} && manifest::runsToCompletion(object->key)) firsts.emplace(object->key, kNever);
    if (firsts.empty()) return {};
    for (const api::ObjectPtr& object : objects)
        if (const auto first = firsts.find(object->key); first != firsts.end())
            first->second = std::min(first->second, timeOf(object));
    std::vector<api::ObjectPtr> again;
    std::erase_if(objects, [&](const api::ObjectPtr& object) {
        const auto first = firsts.find(object->key);
        if (first == firsts.end() || first->second == timeOf(object)) return false;
        again.push_back(object);
        return true;
    });
    std::ranges::stable_sort(again, {}, timeOf);
    return again;
}

/// Objects go in by time, and at each time the cluster goes in before what runs on it.
void addToAgenda(AgendaItems& agenda, std::vector<api::ObjectPtr> objects, Time notBefore) {
    const auto timeOf = [notBefore](const api::ObjectPtr& object) {
        return std::max(notBefore, object->timing.submitAt.value_or(notBefore));
    };
    const std::vector<api::ObjectPtr> again = takeResubmissions(objects);
    std::map<std::pair<Time, bool>, std::vector<api::ObjectPtr>> batches;
    for (const api::ObjectPtr& object : objects)
        batches[{timeOf(object), controllers::isDemand(object)}].push_back(object);
    for (auto& [when, batch] : batches) add(agenda, {when.first, std::move(batch)});
    for (const api::ObjectPtr& job : again) add(agenda, {.at = timeOf(job), .objects = {job}, .resubmits = true});
}

/// A Demand gives way to its workloads, and is added to `demands`. A Plan is a question about a run, and no part of
/// one.
std::vector<api::ObjectPtr> expanded(const std::vector<api::ObjectPtr>& written, Time notBefore, std::uint64_t seed,
                                     std::vector<std::shared_ptr<const api::Demand>>& demands) {
    std::vector<api::ObjectPtr> objects;
    for (const api::ObjectPtr& object : written) {
        if (const auto demand = api::as<api::Demand>(object)) {
            const Time start = std::max(notBefore, demand->timing.submitAt.value_or(notBefore));
            std::ranges::move(generateWorkloads(*demand, start, seed), std::back_inserter(objects));
            demands.push_back(demand);
        } else if (!api::as<api::PlanQuestion>(object)) {
            objects.push_back(object);
        }
    }
    return objects;
}

/// A misspelt name would only keep the work waiting.
void noteUnknownMachines(const api::Demand& demand, const topology::Catalogue& catalogue, Notices& notices) {
    const auto check = [&](const auto& entries) {
        for (const auto& entry : entries)
            for (const Name machine : entry.machines)
                if (!catalogue.findByInstanceType(machine))
                    notices.push_back(demand.notice(
                        Severity::Warning,
                        fmt::format("there is no Machine \"{}\", so only a Node of that instance type will do",
                                    machine)));
    };
    check(demand.jobs);
    check(demand.services);
}

/// Gives the objects that each pool's nodes will register, or else adds a fault.
std::vector<api::ObjectPtr> sampleNodes(const std::vector<api::ObjectPtr>& objects,
                                        const topology::Catalogue& catalogue, Notices& faults) {
    std::vector<api::ObjectPtr> samples;
    for (const api::ObjectPtr& object : objects) {
        const auto pool = api::as<api::NodePool>(object);
        if (!pool || (pool->origin && pool->sliceTemplates.empty())) continue;
        const auto factory = topology::NodeFactory::create(pool, catalogue);
        if (!factory) {
            faults.push_back(factory.error());
            continue;
        }
        for (const api::ObjectPtr& made : factory->makeNode(0)) {
            const auto slice = api::as<api::ResourceSlice>(made);
            if (!slice) continue;
            // Notices about it should point at the pool, which is what the user wrote.
            const auto sample = std::make_shared<api::ResourceSlice>(*slice);
            sample->key = pool->key;
            sample->apiVersion = pool->apiVersion;
            sample->location = pool->location;
            samples.push_back(sample);
        }
    }
    return samples;
}

/// A slice of a node that is never there offers nothing, and a misspelt name would otherwise go unseen.
void noteStraySlices(const std::vector<api::ObjectPtr>& objects, Notices& notices) {
    std::unordered_set<Name> nodes, pools;
    for (const api::ObjectPtr& object : objects) {
        if (api::as<api::Node>(object)) nodes.insert(object->key.name);
        if (api::as<api::NodePool>(object)) pools.insert(object->key.name);
    }
    for (const api::ObjectPtr& object : objects) {
        const auto slice = api::as<api::ResourceSlice>(object);
        const Name node = slice ? slice->reach.nodeName : Name();
        if (node.empty() || !nodes.insert(node).second ||
            pools.contains(Name(node.view().substr(0, node.view().rfind('-')))))
            continue;
        notices.push_back(slice->notice(
            Severity::Warning, fmt::format("its node {} is not in the input, so no pod can use its devices", node)));
    }
}

/// A load or an autoscaler whose target is misspelt would otherwise do nothing, unseen.
void noteIdleReferences(const std::vector<api::ObjectPtr>& objects, const std::set<api::ObjectKey>& workloads,
                        Notices& notices) {
    for (const api::ObjectPtr& object : objects) {
        const auto load = api::as<api::Load>(object);
        const auto scaler = api::as<api::PodAutoscaler>(object);
        if (!load && (!scaler || scaler->createdAt != 0)) continue;
        const api::ObjectKey& target = load ? load->target : scaler->target;
        if (!workloads.contains({{}, target.kind, target.ns, target.name}))
            notices.push_back(
                object->notice(Severity::Warning, fmt::format("its target {} is not in the input", toString(target))));
    }
}

/// By their keys without an API group, with the parts that operators make of them.
void addWorkloadKeys(const api::ObjectPtr& object, std::set<api::ObjectKey>& keys) {
    if (api::asWorkload(object) && !api::as<api::Job>(object))
        keys.insert({{}, object->key.kind, object->key.ns, object->key.name});
    if (const auto stamped = api::as<api::StampedWorkload>(object))
        for (const api::StampedWorkload::Part& part : stamped->parts) addWorkloadKeys(part.object, keys);
}

/// Kueue's gate belongs to no Kubernetes release, so it reaches Kueue as an object.
void passOnKueueGate(const api::Scenario& scenario, const Options& options, AgendaItems& agenda) {
    static const api::ObjectPtr kDisabled = api::makeObject<api::kueue::PodsReadyDisabled>(
        "config.kueue.x-k8s.io/v1beta2", "FeatureGate", {}, Name(api::kueue::kPodsReadyGate));
    const std::string gate(api::kueue::kPodsReadyGate);
    const auto& settings = options.featureGates.contains(gate) ? options.featureGates : scenario.featureGates;
    if (settings.contains(gate) && settings.at(gate)) add(agenda, {Time{0}, {kDisabled}});
}

/// Adds the installation of each scheduler of which these objects are the first sign.
void installSchedulers(std::vector<const controllers::Scheduler*>& unseen, const std::vector<api::ObjectPtr>& objects,
                       Time at, AgendaItems& agenda, Notices& notices) {
    std::erase_if(unseen, [&](const controllers::Scheduler* scheduler) {
        std::vector<api::ObjectPtr> implied = scheduler->impliedBy(objects, notices);
        if (implied.empty()) return false;
        add(agenda, {at, std::move(implied)});
        return true;
    });
}

Notices faultsUnder(const api::Release& release, const std::vector<api::ObjectPtr>& objects) {
    std::set<Notice> faults;
    for (const api::ObjectPtr& object : objects) {
        for (const api::GatedFault& gated : object->gatedFaults) {
            const std::optional<std::string> rest = gated.under(release);
            if (!rest) continue;
            Notice fault = gated.fault;
            fault.message += *rest;
            faults.insert(std::move(fault));
        }
    }
    return {faults.begin(), faults.end()};
}

/// Objects that only an autoscaler which is not running would read.
void noteUnreadObjects(const std::vector<api::ObjectPtr>& objects, api::Autoscaling::Model model, Notices& notices) {
    using enum api::Autoscaling::Model;
    for (const api::ObjectPtr& object : objects) {
        if (model != Karpenter && api::as<api::KarpenterNodePool>(object))
            notices.push_back(object->notice(Severity::Warning,
                                             "it has no effect, as the Scenario's autoscaler.model is not Karpenter"));
        if (model == None && api::as<api::ProvisioningRequest>(object))
            notices.push_back(object->notice(Severity::Warning, "there is no autoscaler, so it is never answered"));
    }
}

Time timeOfItem(const std::shared_ptr<const AgendaItem>& item) {
    return item->at;
}

Groundwork layGroundwork(const manifest::Document& document, const Options& options) {
    const api::Scenario& scenario = document.scenario();
    Groundwork ground{OperatedWork(document)};
    std::vector<api::ObjectPtr> objects = ground.operated.takeObjects();
    ground.platform = platformOf(objects);
    ground.recordedAt = momentOf(objects);
    adoptOrphans(objects, ground.notices);
    removeReplacedNodes(objects, ground.notices);
    handOverAdoptedNodes(objects, ground.notices);
    ground.objects = expanded(objects, Time{0}, options.seed.value_or(scenario.seed), ground.demands);
    ground.clouds = CloudPools(ground.objects, scenario, scenario.platform.value_or(ground.platform), ground.notices);
    if (ground.platform == api::Platform::None) ground.platform = platformOf(ground.objects);
    for (const api::ObjectPtr& object : ground.objects) addWorkloadKeys(object, ground.services);
    passOnKueueGate(scenario, options, ground.agenda);
    installSchedulers(ground.unseen, ground.objects, Time{0}, ground.agenda, ground.notices);
    addToAgenda(ground.agenda, ground.objects, Time{0});
    std::ranges::stable_sort(ground.agenda, {}, timeOfItem);
    return ground;
}

/// What the timeline adds comes after all else that is due at its time.
AgendaItems merged(const AgendaItems& first, AgendaItems added) {
    std::ranges::stable_sort(added, {}, timeOfItem);
    AgendaItems all;
    all.reserve(first.size() + added.size());
    auto next = first.begin();
    for (auto& item : added) {
        const auto later = std::ranges::upper_bound(next, first.end(), item->at, {}, timeOfItem);
        all.insert(all.end(), std::exchange(next, later), later);
        all.push_back(std::move(item));
    }
    all.insert(all.end(), next, first.end());
    return all;
}

manifest::Read<std::shared_ptr<RunInput>> buildOn(const Groundwork& ground, const manifest::Document& document,
                                                  const Options& options, Noted& noted) {
    const api::Scenario& scenario = document.scenario();
    auto runInput = std::make_shared<RunInput>();
    runInput->settings = {
        options.seed.value_or(scenario.seed),    scenario.deviceHealth, options.keepScores, options.plain,
        autoscalingOf(ground.objects, scenario), allSchedulers()};
    runInput->settings.platform = scenario.platform.value_or(ground.platform);
    runInput->settings.recordedAt = ground.recordedAt;
    runInput->until = options.until ? options.until : scenario.until;
    runInput->failures = scenario.failures;
    runInput->notices = ground.operated.noticesOf(document);
    std::ranges::copy(ground.notices, std::back_inserter(runInput->notices));
    runInput->ignoredObjects = ground.operated.ignoredObjects();

    std::vector<api::ObjectPtr> objects = ground.objects;
    std::vector<std::shared_ptr<const api::Demand>> demands = ground.demands;
    AgendaItems added;
    std::vector<const controllers::Scheduler*> unseen = ground.unseen;
    Notices faults = ground.operated.faults();
    for (const api::TimelineEntry& entry : scenario.timeline) {
        std::vector<api::ObjectPtr> applied =
            expanded(ground.operated.resolve(entry.objects, faults, runInput->notices), entry.at,
                     runInput->settings.seed, demands);
        ground.clouds.addImplied(applied, runInput->notices);
        installSchedulers(unseen, applied, entry.at, added, runInput->notices);
        addToAgenda(added, applied, entry.at);
        std::ranges::copy(applied, std::back_inserter(objects));
        if (entry.action != api::TimelineEntry::Action::Apply)
            add(added, {entry.at, {}, std::make_shared<api::TimelineEntry>(entry)});
    }
    runInput->agenda = merged(ground.agenda, std::move(added));

    auto catalogue = std::make_shared<topology::Catalogue>(topology::Catalogue::builtin());
    for (const api::ObjectPtr& object : objects) catalogue->add(object);
    for (const auto& demand : demands) noteUnknownMachines(*demand, *catalogue, runInput->notices);
    std::set<api::ObjectKey> services = ground.services;
    for (const api::ObjectPtr& object : std::span(objects).subspan(ground.objects.size()))
        addWorkloadKeys(object, services);
    noteIdleReferences(objects, services, runInput->notices);
    noteStraySlices(objects, runInput->notices);
    topology::noteDoubtfulCounts(objects, *catalogue, runInput->notices);
    noteUnreadObjects(objects, runInput->settings.autoscaling.model, runInput->notices);
    std::ranges::move(sampleNodes(objects, *catalogue, faults), std::back_inserter(objects));
    if (!faults.empty()) return tl::unexpected(std::move(faults));
    runInput->catalogue = std::move(catalogue);
    runInput->release = chooseRelease(objects, scenario, options, runInput->notices, runInput->missedGates, noted);
    if (faults = faultsUnder(runInput->release, objects); !faults.empty()) return tl::unexpected(std::move(faults));
    return runInput;
}

} // namespace

manifest::Read<std::shared_ptr<const RunInput>> makeRunInput(const manifest::Document& document,
                                                             const Options& options) {
    if (Notices faults = checkSizeLimits(document); !faults.empty()) return tl::unexpected(std::move(faults));
    const auto ground = std::make_shared<Groundwork>(layGroundwork(document, options));
    Noted noted;
    auto runInput = buildOn(*ground, document, options, noted);
    if (!runInput) return runInput;
    std::erase_if(ground->objects, [&noted](const api::ObjectPtr& object) {
        return object->gatedFaults.empty() && !noted.contains(object.get()) &&
               (api::as<api::PodGroup>(object) || controllers::isDemand(object));
    });
    (*runInput)->groundwork = ground;
    return runInput;
}

manifest::Read<std::shared_ptr<const RunInput>>
remakeRunInput(const RunInput& former, const manifest::Document& document, const Options& options) {
    Noted noted;
    auto runInput = buildOn(*former.groundwork, document, options, noted);
    // Under another release, other objects may get notices.
    if (!runInput || (*runInput)->release != former.release ||
        (*runInput)->settings.autoscaling != former.settings.autoscaling)
        return makeRunInput(document, options);
    (*runInput)->groundwork = former.groundwork;
    return runInput;
}

} // namespace stowage::simulation
