#include "engine/analysis/schedulers/account.hpp"

#include "engine/analysis/schedulers/policies.hpp"
#include "engine/analysis/schedulers/shares.hpp"
#include "engine/analysis/schedulers/templates.hpp"
#include "engine/analysis/schedulers/terms.hpp"
#include "engine/api/demand.hpp"
#include "engine/api/names.hpp"
#include "engine/api/stamped.hpp"
#include "engine/core/spoken.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

#include <fmt/ranges.h>

namespace stowage::analysis::schedulers {
namespace {

using Role = Item::Role;

std::vector<Item> itemsIn(const manifest::Document& document) {
    std::vector<Item> items;
    for (const manifest::ManifestPtr& each : document.manifests())
        if (each != document.scenarioManifest()) items.push_back({each, {}, each->key, each->object});
    if (document.scenarioManifest()) {
        const manifest::Value scenario = document.scenarioManifest()->tree();
        for (const manifest::Value& entry : scenario["spec"]["timeline"].children())
            for (const manifest::Value& applied : entry["apply"].children()) {
                const manifest::ManifestPtr read = manifest::readValue(applied, "timeline").value_or(nullptr);
                items.push_back({nullptr, applied, read ? read->key : api::ObjectKey(), read ? read->object : nullptr});
            }
    }
    for (Item& item : items)
        if (isOfScheduling(item.key, item.object)) item.role = Role::Scheduling;
    return items;
}

bool isWorkload(const api::ObjectPtr& object) {
    return api::asWorkload(object) || api::as<api::Pod>(object);
}

/// Gives each workload of the document its place in the account.
class Enrolment {
public:
    Enrolment(const Survey& survey, Account& account)
        : m_survey(survey), m_account(account), m_groups(readGroups(account)), m_terms(survey, m_groups, account),
          m_shares(survey, account) {}

    void run() {
        std::vector<std::pair<Item*, api::ObjectKey>> parts;
        for (Item& item : m_account.items) {
            if (const auto demand = api::as<api::Demand>(item.object)) addDemand(item, *demand);
            const api::ObjectPtr object = item.role == Role::Other ? asRun(item) : nullptr;
            if (!isWorkload(object)) continue;
            item.role = Role::Bystander;
            if (const api::ObjectPtr root = rootOf(object); root != object)
                parts.emplace_back(&item, root->key);
            else
                addWorkload(item, object);
        }
        std::map<int, int> succeeded;
        for (const auto& [item, root] : parts) {
            const auto work = m_account.workByKey.find(root);
            if (work == m_account.workByKey.end()) continue;
            item->role = Role::Part;
            item->work = {work->second};
            if (const auto pod = api::as<api::Pod>(item->object); pod && pod->status.phase == api::Phase::Succeeded)
                ++succeeded[work->second];
        }
        for (const auto& [work, pods] : succeeded) shrinkGang(m_account.work[work], pods);
        nameGangs();
        noteTheRest();
        readPolicies(m_account);
        m_shares.settle();
    }

private:
    /// What a described kind comes to, and whose a pod is, are known only once the whole input is.
    api::ObjectPtr asRun(const Item& item) const {
        api::ObjectKey key = item.key;
        if (!item.object && key.ns.empty()) key.ns = api::names::kDefaultNamespace;
        const auto found = m_survey.objects.find(key);
        const api::ObjectPtr first = found == m_survey.objects.end() ? nullptr : found->second;
        if (!item.object || api::as<api::StampedWorkload>(item.object)) return first;
        return first && first->controller && !item.object->controller ? first : item.object;
    }

    api::ObjectPtr rootOf(api::ObjectPtr object) const {
        constexpr int kDeepest = 10;
        for (int depth = 0; object->controller && depth < kDeepest; ++depth) {
            auto owner = m_survey.objects.find(ownerOf(*object));
            // A snapshot may lack the ReplicaSet between.
            if (const std::string_view name = object->controller->name.view();
                owner == m_survey.objects.end() && object->controller->kind == "ReplicaSet")
                owner = m_survey.objects.find(
                    api::keyOf("apps", "Deployment", object->key.ns, Name(name.substr(0, name.rfind('-')))));
            if (owner == m_survey.objects.end() || !isWorkload(owner->second)) break;
            object = owner->second;
        }
        return object;
    }

    static api::ObjectKey ownerOf(const api::Object& object) {
        const api::OwnerReference& owner = *object.controller;
        return {api::groupOf(owner.apiVersion.view()), owner.kind, object.key.ns, owner.name};
    }

    static bool isOver(const api::ObjectPtr& object) {
        const auto pod = api::as<api::Pod>(object);
        return pod ? pod->status.phase > api::Phase::Running : api::asWorkload(object)->hasEnded();
    }

    static bool belongsToCluster(const api::Object& object) {
        return object.key.kind == "DaemonSet" ||
               isOneOf(object.key.ns.view(), "kube-system kai-resource-reservation") ||
               (object.controller && isOneOf(object.controller->kind.view(), "DaemonSet Node"));
    }

    void addWorkload(Item& item, const api::ObjectPtr& object) {
        if (isOver(object) || belongsToCluster(*object)) return;
        manifest::Value tree = item.tree();
        bool hasPods = api::as<api::TrainJob>(object) != nullptr;
        forEachPod(tree, [&hasPods](const PodPlace&) { hasPods = true; });
        Terms terms = m_terms.read(object, marksOf(std::move(tree)));
        const Work& work = terms.work;
        const bool isJob = (work.ends && work.shape != Work::Shape::Pod) || work.shape == Work::Shape::CronJob;
        if (!isJob && !work.wantsGpus && !terms.isBatch) {
            ++m_bystanders;
        } else if (hasPods && work.podSets > 0) {
            add(item, std::move(terms));
            // A run puts the pods of an operator that is not there under that operator's name.
            if (object->controller) m_account.workByKey.emplace(ownerOf(*object), item.work.back());
        }
    }

    void addDemand(Item& item, const api::Demand& demand) {
        const auto addCopy = [&]<typename Model>(const Model& model, Name tenant) {
            const auto copy = std::make_shared<Model>(model);
            copy->key.ns = tenant;
            Terms terms = m_terms.read(copy, marksOf(*copy));
            terms.work.isGenerated = true;
            add(item, std::move(terms));
        };
        for (const api::Demand::JobClass& kind : demand.jobs)
            for (const api::Demand::Tenant& tenant : kind.tenants) addCopy(kind.jobOf(tenant.name), tenant.name);
        for (const api::Demand::Service& service : demand.services) addCopy(*service.deployment, service.tenant);
    }

    void add(Item& item, Terms terms) {
        const int index = static_cast<int>(m_account.work.size());
        Work& work = m_account.work.emplace_back(std::move(terms.work));
        work.tenant = m_shares.tenantOf(work.key, terms.queue);
        Tenant& tenant = m_account.tenants[work.tenant];
        tenant.namespaces.insert(work.key.ns);
        tenant.wantsGpus |= work.wantsGpus;
        for (const std::string& what : terms.lost) m_account.losses.note(what, work.key);
        m_account.workByKey.emplace(work.key, index);
        item.role = Role::Work;
        item.work.push_back(index);
        m_groupOfWork.push_back(terms.group);
        if (terms.group) m_members[*terms.group].insert(work.key);
        m_isResubmitted.push_back(item.manifest != nullptr);
    }

    /// Only Volcano counts towards a gang the pods that have succeeded, and they will not come again.
    void shrinkGang(Work& work, int succeeded) const {
        const auto job =
            m_survey.find<api::Job>(work.key.group.view(), work.key.kind.view(), work.key.ns, work.key.name);
        if (!work.gang || work.podSets > 1 || (!job && work.shape != Work::Shape::VolcanoJob)) return;
        const int left = (job ? job->spec.completions.value_or(work.pods) : work.pods) - succeeded;
        work.gang->minimum = std::clamp(left, 1, work.gang->minimum);
    }

    /// A gang that several workloads share has its group's name, and any other its workload's. A job that is submitted
    /// again gets a new one, as its size may differ. One that the timeline edits has to keep its own.
    void nameGangs() {
        std::set<api::NamespacedName> taken;
        std::map<api::ObjectKey, Name> names;
        for (std::size_t index = 0; index < m_account.work.size(); ++index) {
            Work& work = m_account.work[index];
            const std::optional<api::ObjectKey>& group = m_groupOfWork[index];
            if (!work.gang && !work.closeness) continue;
            if (!work.gang) work.gang = {work.key.name, 1};
            work.gang->isShared = group && m_members[*group].size() > 1;
            const api::ObjectKey& owner = work.gang->isShared ? *group : work.key;
            Name& name = names[owner];
            if (name.empty() || (!work.gang->isShared && m_isResubmitted[index])) {
                const std::string stem = replaced(owner.name.str(), "/", "-");
                name = Name(stem);
                for (int number = 2; !taken.insert({work.key.ns, name}).second; ++number)
                    name = Name(fmt::format("{}-{}", stem, number));
            }
            work.gang->name = name;
        }
    }

    void noteTheRest() {
        for (const api::ObjectPtr& object : m_survey.inOrder) {
            if (!isWorkload(object) || m_account.find(object->key) || rootOf(object) != object || isOver(object) ||
                belongsToCluster(*object))
                continue;
            const Terms terms = m_terms.read(object, {});
            if (terms.work.wantsGpus || terms.isBatch || terms.work.podSets == 0)
                m_account.losses.note("These have no pod template to rewrite. They stay as written, without the queues "
                                      "and groups that they name, and are in no figure of waiting",
                                      object->key);
        }
        if (m_bystanders > 0)
            m_account.assumptions.push_back(fmt::format(
                "Services and pods with no GPUs and no queue stay with kube-scheduler, and are not counted: {}.",
                spokenNumber(m_bystanders)));
    }

    const Survey& m_survey;
    Account& m_account;
    WrittenGroups m_groups;
    TermsReader m_terms;
    Shares m_shares;
    std::vector<std::optional<api::ObjectKey>> m_groupOfWork;
    std::vector<bool> m_isResubmitted;
    std::map<api::ObjectKey, std::set<api::ObjectKey>> m_members;
    int m_bystanders = 0;
};

/// The fewer values a label has, the wider it is.
std::vector<Name> levelsOf(const Account& account) {
    std::set<Name> named;
    for (const Work& work : account.work) {
        if (work.closeness) named.insert(work.closeness->level);
        if (work.slices) named.insert(work.slices->first.level);
    }
    named.erase(Name());
    std::vector<Name> levels(named.begin(), named.end());
    std::ranges::stable_sort(levels, {}, [&account](Name level) {
        const auto domains = account.hardware.domains.find(level);
        return std::tuple(level == api::names::kHostname,
                          domains == account.hardware.domains.end() ? 0 : domains->second, level != api::names::kZone,
                          level != api::names::kBlock);
    });
    return levels;
}

} // namespace

const Work* Account::find(const api::ObjectKey& key) const {
    if (const auto own = workByKey.find(key); own != workByKey.end()) return &work[own->second];
    const std::string_view name = key.name.view();
    const auto entry = workByKey.find({key.group, key.kind, key.ns, Name(name.substr(0, name.rfind('-')))});
    return entry != workByKey.end() && work[entry->second].isGenerated ? &work[entry->second] : nullptr;
}

std::optional<double> Account::reachOf(int tenant) const {
    const Tenant& own = tenants[tenant];
    std::optional<double> reach = own.parent < 0 ? std::nullopt : reachOf(own.parent);
    double kept = 0;
    for (const Tenant& other : tenants) kept += other.parent == own.parent && &other != &own ? other.guarantee : 0;
    if (kept > 0) reach = std::max(own.deserved, reach.value_or(hardware.gpus) - kept);
    return own.limit && reach ? std::min(own.limit, reach) : own.limit ? own.limit : reach;
}

manifest::Read<Account> accountOf(const manifest::Document& document, const simulation::Options& options) {
    const auto input = simulation::makeRunInput(document, options);
    if (!input) return tl::unexpected(input.error());
    const Survey survey = surveyOf(**input);
    Account account{.hardware = survey.hardware, .items = itemsIn(document)};
    Enrolment(survey, account).run();
    if (account.work.empty())
        return manifest::fault(
            "there is no work to compare: no job, and no workload that asks for GPUs or names a queue");
    account.levels = levelsOf(account);
    if (!account.hardware.pluginPools.empty())
        account.assumptions.push_back(
            fmt::format("No work has a claim, so under every scheduler a device plugin offers the GPUs that DRA did, "
                        "in {}: Volcano's queues and Kueue's placement see no others.",
                        fmt::join(account.hardware.pluginPools, ", ")));
    if ((*input)->settings.recordedAt != 0)
        account.assumptions.emplace_back("Pods that run in the snapshot stay where they are until a scheduler evicts "
                                         "them. Waits count from the moment of the snapshot.");
    return account;
}

} // namespace stowage::analysis::schedulers
