#include "engine/analysis/schedulers/shares.hpp"

#include "engine/api/kai.hpp"
#include "engine/api/kueue.hpp"
#include "engine/api/names.hpp"
#include "engine/api/policy.hpp"
#include "engine/api/volcano.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <cmath>

namespace stowage::analysis::schedulers {
namespace {

using TenancyQuota = controllers::Tenancy::Quota;

constexpr std::string_view kOfClass = "deviceclass/";

bool isVolcanos(const api::ObjectKey& key) {
    return key.group == "scheduling.volcano.sh";
}

/// `proportion` works out what a queue deserves as the run goes, from its weight.
std::optional<double> statedDeserved(const api::ObjectKey& queue, const TenancyQuota& quota) {
    return isVolcanos(queue) && quota.deservedPath.empty() ? std::nullopt : quota.deserved;
}

/// The queues that a chart installs for work that names none tell nothing of tenants, unless they were given amounts.
bool standsForAll(const controllers::Tenancy::Queue& queue) {
    if (isVolcanos(queue.key) && queue.name == api::kRootQueue) return true;
    return queue.key.group != api::kueue::kGroup &&
           isOneOf(queue.name.view(), "default default-queue default-parent-queue") &&
           std::ranges::none_of(queue.quotas, [&](const TenancyQuota& quota) {
               return quota.limit || statedDeserved(queue.key, quota).value_or(0) > 0;
           });
}

/// As a label's value and an object's name may both be.
std::string asQueueName(std::string_view name) {
    std::string text = lowered(name.substr(0, 55));
    std::ranges::replace_if(
        text, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); }, '-');
    text.erase(text.find_last_not_of('-') + 1);
    text.erase(0, text.find_first_not_of('-'));
    // Each of these means something to one scheduler or another.
    return text.empty() || isOneOf(text, "default root cluster") ? "tenant-" + (text.empty() ? "0" : text) : text;
}

} // namespace

Shares::Shares(const Survey& survey, Account& account) : m_survey(survey), m_account(account) {
    for (const Queue& queue : survey.queues)
        for (const TenancyQuota& quota : queue.quotas)
            m_volcanoNamesAmounts |=
                isVolcanos(queue.key) && quota.resource == account.hardware.gpu && statedDeserved(queue.key, quota);
    for (std::size_t row = 0; row < survey.queues.size(); ++row) addQueue(row);
    for (const api::ObjectKey& key : survey.changedQueues)
        account.losses.note("Shares hold for the whole run, as first written. These come later, or change", key);
}

void Shares::addQueue(std::size_t row) {
    const Queue& queue = m_survey.queues[row];
    if (queue.key.kind != "Cohort") m_rows[{queue.key.group, queue.name}] = row;
    if (standsForAll(queue)) return m_tenantOfRow.push_back(-1);
    Tenant tenant{.name = queue.name, .source = queue.key};
    tenant.parent = queue.parent < 0 ? -1 : m_tenantOfRow[queue.parent];
    tenant.weight = queue.weight.value_or(1);
    readAmounts(queue, tenant);
    if (!queue.trouble.empty())
        m_account.losses.note("These queues admit nothing as they are written, and are open on every side", queue.key);
    m_tenantOfRow.push_back(add(std::move(tenant)));
}

Name Shares::meaningOf(const Queue& queue, Name resource) const {
    const Hardware& hardware = m_account.hardware;
    const bool isKais = queue.key.group == api::kai::kApiGroup;
    if ((isKais && api::isExtendedResource(resource)) || resource == fmt::format("{}{}", kOfClass, hardware.gpuClass))
        return hardware.gpu;
    if (resource.view().find(kOfClass) != std::string_view::npos) return {};
    if (queue.key.group != api::kueue::kGroup) return resource;
    for (const auto& configuration : m_survey.all<api::kueue::Configuration>()) {
        for (const auto& [deviceClass, mapping] : configuration->deviceMappings)
            if (mapping.resource == resource)
                return deviceClass == hardware.gpuClass && mapping.sources.empty() ? hardware.gpu : Name();
        for (const auto& [input, transformation] : configuration->transformations)
            if (transformation.outputs.find(resource)) return {};
    }
    return resource;
}

void Shares::readAmounts(const Queue& queue, Tenant& tenant) {
    Losses& losses = m_account.losses;
    const Name gpu = m_account.hardware.gpu;
    std::set<Name> flavors;
    for (const TenancyQuota& quota : queue.quotas) {
        const std::optional<double> deserved = statedDeserved(queue.key, quota);
        const Name resource = meaningOf(queue, quota.resource);
        if (resource == gpu) {
            flavors.insert(quota.flavor);
            tenant.guarantee += quota.guarantee;
            tenant.deserved += deserved.value_or(0);
            // Where Volcano's queues name amounts, one that names none deserves none.
            tenant.statesDeserved |= deserved || (isVolcanos(queue.key) && m_volcanoNamesAmounts);
            if (quota.limit) tenant.limit = tenant.limit.value_or(0) + *quota.limit;
        } else if (resource.empty() || resource == api::names::kPods) {
            if (quota.limit || deserved)
                losses.note(fmt::format("Quotas of {} are left out", quota.resource), queue.key);
        } else {
            if (quota.limit) tenant.otherLimits[resource] += *quota.limit;
            if (deserved.value_or(0) > 0 && deserved != quota.limit)
                losses.note(fmt::format("Shares are of {} alone. Of {} only the limit is kept", gpu, resource),
                            queue.key);
        }
    }
    if (flavors.size() > 1) losses.note("Quotas of several flavors are added up, and hold for any GPU", queue.key);
}

int Shares::add(Tenant tenant) {
    const std::string stem = asQueueName(tenant.name.view());
    tenant.queue = Name(stem);
    for (int number = 2; !m_queueNames.insert(tenant.queue).second; ++number)
        tenant.queue = Name(fmt::format("{}-{}", stem, number));
    if (tenant.parent >= 0) m_account.tenants[tenant.parent].isLeaf = false;
    m_account.tenants.push_back(std::move(tenant));
    return static_cast<int>(m_account.tenants.size()) - 1;
}

int Shares::tenantOf(const api::ObjectKey& work, const std::optional<api::ObjectKey>& queue) {
    if (queue) {
        const auto row = m_rows.find({queue->group, queue->name});
        const int tenant = row == m_rows.end() ? -1 : m_tenantOfRow[row->second];
        if (tenant >= 0 && m_account.tenants[tenant].isLeaf) return tenant;
        if (tenant >= 0 || (row == m_rows.end() && !isOneOf(queue->name.view(), "default default-queue")))
            m_account.losses.note("These name a queue that is missing or takes no work, and go by their namespace",
                                  work);
    }
    const auto [entry, isNew] = m_namespaces.try_emplace(work.ns);
    if (!isNew) return entry->second;
    const bool isTaken = std::ranges::count(m_account.tenants, work.ns, &Tenant::name) > 0;
    return entry->second = add({.name = isTaken ? Name(work.ns.str() + " (no queue)") : work.ns,
                                .source = api::keyOf("", "Namespace", {}, work.ns)});
}

void Shares::takeResourceQuotas() {
    const Hardware& hardware = m_account.hardware;
    const std::array keys{Name("requests." + hardware.gpu.str()),
                          Name(hardware.gpuClass.str() + ".deviceclass.resource.k8s.io/devices")};
    std::map<Name, int> tenantsIn;
    for (const Tenant& tenant : m_account.tenants)
        for (const Name ns : tenant.namespaces) ++tenantsIn[ns];
    std::map<api::ObjectKey, int> versions;
    for (const Item& item : m_account.items)
        if (item.key.kind == "ResourceQuota") ++versions[item.key];
    for (const auto& quota : m_survey.all<api::ResourceQuota>()) {
        const auto own = m_namespaces.find(quota->key.ns);
        // Any other stays as it is, and binds on every side.
        if (own == m_namespaces.end() || tenantsIn[quota->key.ns] > 1 || !quota->scopes.empty() ||
            versions[quota->key] > 1)
            continue;
        for (const Name key : keys) {
            const Quantity* hard = quota->hard.find(key);
            if (!hard) continue;
            std::optional<double>& limit = m_account.tenants[own->second].limit;
            limit = std::min(limit.value_or(hard->approximate()), hard->approximate());
            m_account.movedQuotas[quota->key].push_back(key);
        }
    }
}

/// Kueue reports a limit for every queue, even where that is only its cohort's, or what the others keep.
void Shares::dropIdleLimits() {
    for (int index = 0; index < std::ssize(m_account.tenants); ++index) {
        Tenant& tenant = m_account.tenants[index];
        if (tenant.source.group != api::kueue::kGroup || tenant.parent < 0) continue;
        const std::optional<double> own = std::exchange(tenant.limit, std::nullopt), reach = m_account.reachOf(index);
        if (own && (!reach || *own < *reach)) tenant.limit = own;
    }
}

/// Gives out what the children of `parent` do not yet deserve of `amount`, by weight and up to their limits.
void Shares::divide(int parent, double amount) {
    std::vector<Tenant>& tenants = m_account.tenants;
    std::vector<Tenant*> open;
    std::vector<int> children;
    double left = amount;
    for (int index = parent + 1; index < std::ssize(tenants); ++index) {
        if (tenants[index].parent != parent) continue;
        children.push_back(index);
        left -= tenants[index].deserved;
        if (m_isOpen[index] && tenants[index].weight > 0) open.push_back(&tenants[index]);
    }
    // One GPU at a time, to whoever has least for its weight, so that shares are whole and add up.
    const auto isBehind = [](const Tenant* one, const Tenant* other) {
        return std::pair((one->deserved + 0.5) / one->weight, one) >
               std::pair((other->deserved + 0.5) / other->weight, other);
    };
    std::ranges::make_heap(open, isBehind);
    while (left >= 1 && !open.empty()) {
        std::ranges::pop_heap(open, isBehind);
        if (Tenant& next = *open.back(); next.limit && next.deserved + 1 > *next.limit) {
            open.pop_back();
        } else {
            ++next.deserved;
            --left;
            std::ranges::push_heap(open, isBehind);
        }
    }
    for (const int child : children)
        if (!tenants[child].isLeaf) divide(child, tenants[child].deserved);
}

void Shares::settle() {
    takeResourceQuotas();
    std::vector<Tenant>& tenants = m_account.tenants;
    // Every scheduler wants a parent to have at least what its children do.
    std::vector<std::pair<double, double>> below(tenants.size());
    m_isOpen.resize(tenants.size());
    for (std::size_t index = tenants.size(); index-- > 0;) {
        Tenant& tenant = tenants[index];
        tenant.guarantee = std::max(tenant.guarantee, below[index].first);
        tenant.deserved = std::max({tenant.deserved, tenant.guarantee, below[index].second});
        m_isOpen[index] = !tenant.statesDeserved && (tenant.isLeaf ? tenant.wantsGpus : m_isOpen[index]);
        if (tenant.parent < 0) continue;
        below[tenant.parent].first += tenant.guarantee;
        below[tenant.parent].second += tenant.deserved;
        if (m_isOpen[index]) m_isOpen[tenant.parent] = true;
        tenants[tenant.parent].wantsGpus |= tenant.wantsGpus;
    }
    // What has no cohort lends to nobody, but that keeps no hardware from the rest.
    for (Tenant& tenant : tenants) {
        if (tenant.source.group != api::kueue::kGroup || tenant.parent >= 0) continue;
        tenant.guarantee = below[&tenant - tenants.data()].first;
    }
    dropIdleLimits();
    for (Tenant& tenant : tenants) {
        if (!tenant.limit || *tenant.limit >= tenant.deserved) continue;
        m_account.losses.note("These deserve more than their limit, which is raised to that", tenant.source);
        tenant.limit = tenant.deserved;
    }
    divide(-1, m_account.hardware.gpus);
    if (std::ranges::count(m_isOpen, true) > 0)
        m_account.assumptions.push_back(fmt::format(
            "Where the document does not say what a tenant deserves, the GPUs that nobody deserves are "
            "divided by weight, up to each limit. The cluster has {} of {}{}.",
            m_account.hardware.gpus, m_account.hardware.gpu, m_account.hardware.grows ? " at its largest" : ""));
}

} // namespace stowage::analysis::schedulers
