#include "engine/analysis/schedulers/translation.hpp"

#include "engine/analysis/schedulers/volcano_jobs.hpp"
#include "engine/api/demand.hpp"
#include "engine/api/kueue.hpp"
#include "engine/api/scheduler_config.hpp"
#include "engine/manifest/document/recorded.hpp"
#include "engine/manifest/edits/edits.hpp"
#include "engine/manifest/syntax/yaml_writer.hpp"

#include <algorithm>

namespace stowage::analysis::schedulers {
namespace {

using manifest::Value;
using Values = std::vector<Value>;

void addDocument(std::string& text, std::string_view yaml) {
    (text += text.empty() ? "" : "---\n") += yaml;
}

void takeOptions(Value& scenario, const simulation::Options& options) {
    if (options.seed) setField(scenario, "spec.seed", Value::number(static_cast<std::int64_t>(*options.seed)));
    if (options.kubernetesMinor)
        setField(scenario, "spec.kubernetesVersion", Value::string(fmt::format("1.{}", *options.kubernetesMinor)));
    for (const auto& [gate, isOn] : options.featureGates)
        setField(scenario, std::array<std::string, 3>{"spec", "featureGates", gate}, Value::boolean(isOn));
    if (scenario["spec"]["featureGates"].find(api::kueue::kPodsReadyGate))
        setField(scenario, fmt::format("spec.featureGates.{}", api::kueue::kPodsReadyGate), {});
}

class Translator {
public:
    Translator(const Account& account, const SchedulerKind& scheduler, Translation& result)
        : m_account(account), m_result(result), m_dialect(scheduler.dialect(account, result.losses)) {
        for (const Item& item : account.items) m_items.emplace(item.key, &item);
        for (const Work& work : account.work) {
            result.schedulerOfWork.push_back(m_dialect->schedulerOf(work));
            if (!m_dialect->queues(work)) m_unqueued.insert(work.key.ns);
            for (const Name claim : work.namedClaims)
                m_queueOfClaim.emplace(api::keyOf("resource.k8s.io", "ResourceClaim", work.key.ns, claim),
                                       account.tenants[work.tenant].queue);
        }
    }

    void run() {
        std::string cluster, work, scheduler;
        auto item = m_account.items.begin();
        for (; item != m_account.items.end() && item->manifest; ++item) {
            if (api::as<api::SchedulerConfiguration>(item->object)) {
                m_installation.schedulerConfiguration = item->tree();
                if (!m_dialect->isKubeScheduler())
                    m_result.losses.note("What kube-scheduler's profiles say does not hold for this one's pods",
                                         item->key);
                continue;
            }
            std::string& text = item->role == Item::Role::Other ? cluster : work;
            const std::optional<Values> objects = rewritten(*item);
            if (!objects) addDocument(text, item->manifest->toYaml());
            for (const Value& object : objects.value_or(Values())) addDocument(text, toYaml(object));
        }
        rewriteTimeline(item);

        m_dialect->install(m_installation);
        if (!m_installation.schedulerConfiguration.isNull())
            addDocument(scheduler, toYaml(m_installation.schedulerConfiguration));
        for (const auto& [name, value] : m_account.newPriorityClasses)
            m_installation.objects.emplace_back(objectNamed("scheduling.k8s.io/v1", "PriorityClass", name))
                .set("value", Value::number(value));
        for (const Value& object : m_installation.objects) addDocument(scheduler, toYaml(object));
        for (const std::string& gate : m_installation.gates)
            setField(m_result.scenario, "spec.featureGates." + gate, Value::boolean(true));
        m_result.setup = std::move(m_installation.setup);
        for (const auto& [name, text] :
             {std::pair("cluster.yaml", &cluster), {"scheduler.yaml", &scheduler}, {"work.yaml", &work}})
            if (!text->empty()) m_result.files.push_back({name, std::make_shared<const std::string>(std::move(*text))});
    }

private:
    /// What takes its place; nothing if it stays as it is.
    std::optional<Values> rewritten(const Item& item) {
        switch (item.role) {
        case Item::Role::Scheduling: return Values();
        case Item::Role::Bystander: return std::nullopt;
        case Item::Role::Other: return rewrittenSupply(item);
        case Item::Role::Part: return rewrittenPart(item);
        case Item::Role::Work: break;
        }
        if (const auto demand = api::as<api::Demand>(item.object)) return Values{rewrittenDemand(item, *demand)};
        return rewrittenWork(item);
    }

    std::optional<Values> rewrittenSupply(const Item& item) const {
        if (item.key.group == "stowage" && item.key.kind == "NodePool" &&
            m_account.hardware.pluginPools.contains(item.key.name)) {
            Value pool = item.tree();
            setField(pool, "spec.deviceMode", Value::string("DevicePlugin"));
            return Values{std::move(pool)};
        }
        if (const auto queue = m_queueOfClaim.find(item.key);
            queue != m_queueOfClaim.end() && !m_dialect->queueLabelOfClaims().empty()) {
            Value claim = manifest::notForApply(item.tree());
            claim.member("metadata")
                .member("labels")
                .set(m_dialect->queueLabelOfClaims().view(), Value::string(queue->second.view()));
            return Values{std::move(claim)};
        }
        const auto moved = m_account.movedQuotas.find(item.key);
        if (moved == m_account.movedQuotas.end() || m_unqueued.contains(item.key.ns)) return std::nullopt;
        Value quota = manifest::notForApply(item.tree());
        quota.erase("status");
        for (const Name key : moved->second) setField(quota, std::array<std::string, 3>{"spec", "hard", key.str()}, {});
        return quota["spec"].find("hard") ? Values{std::move(quota)} : Values();
    }

    void handOver(const Work& work, Draft& draft) {
        draft.makeNeutral(work, m_dialect->sharesGpus());
        Work seen = work;
        if (work.sharedGpus > 0 && !m_dialect->sharesGpus()) {
            m_result.losses.note("Only KAI gives out parts of a GPU by annotation, so these take whole ones", work.key);
            seen.gpusAsCount = work.sharedGpus;
        }
        m_dialect->enrol(seen, draft);
    }

    /// What a Volcano Job is on a side that cannot run one.
    api::ObjectKey plainKeyOf(const Work& work) const {
        api::ObjectKey key = work.podSets > 1 ? api::keyOf("jobset.x-k8s.io", "JobSet", work.key.ns, work.key.name)
                                              : api::keyOf("batch", "Job", work.key.ns, work.key.name);
        while (m_items.contains(key)) key.name = Name(key.name.str() + "-vc");
        return key;
    }

    bool isConverted(const Work& work) const {
        return work.shape == Work::Shape::VolcanoJob && !m_dialect->runsVolcanoJobs();
    }

    /// A runtime may serve many tenants, so each TrainJob gets a copy to edit.
    Value ownRuntimeOf(const Item& item, const Work& work, Value& job) const {
        const auto source =
            api::as<api::TrainJob>(item.object) ? api::asWorkload(item.object)->templateSource() : std::nullopt;
        const auto runtime = source ? m_items.find(*source) : m_items.end();
        if (runtime == m_items.end()) return {};
        const Name name((work.gang ? work.gang->name : work.key.name).str() + "-own-runtime");
        Value copy = objectNamed(runtime->second->tree()["apiVersion"].text(), "TrainingRuntime", name, work.key.ns);
        copy.set("spec", runtime->second->tree()["spec"]);
        setField(job, "spec.runtimeRef.kind", Value::string("TrainingRuntime"));
        setField(job, "spec.runtimeRef.name", Value::string(name.view()));
        return copy;
    }

    Values rewrittenWork(const Item& item) {
        const Work& work = m_account.work[item.work.front()];
        Value object = item.tree();
        if (isConverted(work)) {
            const api::ObjectKey key = plainKeyOf(work);
            object = asPlainJob(object, *api::as<api::VolcanoJob>(item.object), key.name, m_result.losses);
            m_result.renamed[key] = work.key;
        }
        Value runtime = ownRuntimeOf(item, work, object);
        Draft draft(std::move(object), Draft::Form::Workload, std::move(runtime));
        handOver(work, draft);
        Values objects = draft.finish();
        // The group of several workloads, or of one that the timeline edits, is there from the first.
        std::erase_if(objects, [this](const Value& each) {
            return each["kind"].text() == "PodGroup" && !m_groups.insert(manifest::namespacedKeyOf(each)).second;
        });
        return objects;
    }

    Values rewrittenPart(const Item& item) {
        const Work& work = m_account.work[item.work.front()];
        Value object = item.tree();
        if (isConverted(work) && work.podSets > 1) {
            m_result.losses.note("A Volcano Job of several tasks cannot keep its pods, and starts again", work.key);
            return {};
        }
        for (Value& owner :
             isConverted(work) ? itemsOf(object.member("metadata"), "ownerReferences") : std::span<Value>()) {
            owner.set("apiVersion", Value::string("batch/v1"));
            owner.set("name", Value::string(plainKeyOf(work).name.view()));
        }
        Draft draft(std::move(object), Draft::Form::Part);
        handOver(work, draft);
        return draft.finish();
    }

    Value rewrittenDemand(const Item& item, const api::Demand& demand) {
        Value object = item.tree();
        auto next = item.work.begin();
        const auto rewriteEntry = [&](Value& entry, std::size_t tenants) {
            const std::span<const int> all(std::exchange(next, next + std::ptrdiff_t(tenants)), tenants);
            Work first = m_account.work[all.front()];
            if (std::ranges::any_of(
                    all, [&](int other) { return m_account.work[other].nodeSelector != first.nodeSelector; })) {
                m_result.losses.note(
                    "The tenants of one entry have different flavors, and are kept to the nodes of none", item.key);
                first.nodeSelector = {};
            }
            Draft draft(std::move(entry), Draft::Form::Entry);
            draft.makeNeutral(first, m_dialect->sharesGpus());
            for (const int index : all) m_dialect->enrol(m_account.work[index], draft);
            entry = std::move(draft.finish().back());
        };
        Value& spec = object.member("spec");
        for (std::size_t i = 0; i < demand.jobs.size(); ++i)
            rewriteEntry(itemsOf(spec, "jobs")[i], demand.jobs[i].tenants.size());
        for (Value& service : itemsOf(spec, "services")) rewriteEntry(service, 1);
        return object;
    }

    /// False if there is nothing left for it to delete.
    bool rewriteDeletion(Value& target) {
        const Name kind(target["kind"].text()), name(target["name"].text());
        const Name ns(target["namespace"].text().empty() ? "default" : target["namespace"].text());
        const bool hasGroup = target.find("apiVersion") != nullptr;
        const auto item = std::ranges::find_if(m_account.items, [&](const Item& each) {
            return each.key.name == name && each.key.kind == kind && (each.key.ns == ns || each.key.ns.empty()) &&
                   (!hasGroup || each.key.group == api::groupOf(target["apiVersion"].text()));
        });
        if (item == m_account.items.end()) return true;
        if (item->role == Item::Role::Scheduling) {
            m_result.losses.note("The timeline deletes these, and nothing that stands for them", item->key);
            return false;
        }
        if (item->role != Item::Role::Work || !isConverted(m_account.work[item->work.front()])) return true;
        const api::ObjectKey key = plainKeyOf(m_account.work[item->work.front()]);
        target.erase("apiVersion");
        target.set("kind", Value::string(key.kind.view()));
        target.set("name", Value::string(key.name.view()));
        return true;
    }

    void rewriteTimeline(std::vector<Item>::const_iterator item) {
        if (!m_result.scenario["spec"].find("timeline")) return;
        Values kept;
        for (Value& entry : itemsOf(m_result.scenario.member("spec"), "timeline")) {
            if (Value* target = entry.find("delete"); target && !rewriteDeletion(*target)) continue;
            if (const std::size_t count = entry["apply"].children().size(); count > 0) {
                Values applied;
                for (const auto end = item + std::ptrdiff_t(count); item != end; ++item)
                    std::ranges::move(rewritten(*item).value_or(Values{item->applied}), std::back_inserter(applied));
                if (applied.empty()) continue;
                entry.set("apply", Value::list(std::move(applied)));
            }
            kept.push_back(std::move(entry));
        }
        setField(m_result.scenario, "spec.timeline", kept.empty() ? Value() : Value::list(std::move(kept)));
    }

    const Account& m_account;
    Translation& m_result;
    std::unique_ptr<Dialect> m_dialect;
    Installation m_installation;
    std::unordered_map<api::ObjectKey, const Item*> m_items;
    std::set<Name> m_unqueued; ///< The namespaces that have work outside the queues, and so keep their quotas.
    std::unordered_set<api::ObjectKey> m_groups;
    std::unordered_map<api::ObjectKey, Name> m_queueOfClaim;
};

} // namespace

std::vector<ManifestFile> Translation::filesUntil(std::optional<Time> until) const {
    Value stopping = scenario;
    if (until) setField(stopping, "spec.until", Value::string(formatDuration(*until)));
    std::vector<ManifestFile> all = files;
    all.push_back({"scenario.yaml", std::make_shared<const std::string>(toYaml(stopping))});
    std::ranges::sort(all, {}, &ManifestFile::name);
    return all;
}

Translation translate(const manifest::Document& document, const simulation::Options& options, const Account& account,
                      const SchedulerKind& scheduler) {
    Translation translation{.scenario = manifest::scenarioOf(document)};
    takeOptions(translation.scenario, options);
    Translator(account, scheduler, translation).run();
    return translation;
}

manifest::Read<manifest::Document> readFiles(const std::vector<ManifestFile>& files, std::string_view folder) {
    manifest::Document all;
    for (const ManifestFile& file : files) {
        const auto own = manifest::readText(*file.text, fmt::format("{}/{}", folder, file.name));
        if (!own) return own;
        all.put(*own);
    }
    return all;
}

} // namespace stowage::analysis::schedulers
