#include "views/tenants/queue_rows.hpp"

#include "views/theme/text.hpp"

namespace stowage::views {
namespace {

/// The tightest of those that hold for all its pods.
void limitBy(QueueRow& row, const api::ResourceQuota& quota) {
    QueueRow::Setting& limit = row.settings[static_cast<std::size_t>(QueueRow::Term::Limit)];
    if (!quota.scopes.empty()) return;
    for (const auto& [resource, amount] : quota.hard) {
        if (!countsGpus(resource) || (limit.value && *limit.value <= amount.approximate())) continue;
        limit = {amount.approximate(), {"spec", "hard", resource.str()}};
        row.key = quota.key;
    }
}

} // namespace

void addNamespaceRows(std::vector<QueueRow>& rows, const std::vector<analysis::Tenant>& tenants,
                      const std::vector<const api::ResourceQuota*>& quotas, int clusterGpus) {
    if (tenants.empty()) return;
    const int top = static_cast<int>(rows.size());
    const double scale = std::max(1, clusterGpus);
    rows.push_back({.id = "namespaces",
                    .name = "Namespaces",
                    .detail = qstr(spokenCount(tenants.size(), "tenant")),
                    .note = qformat("of the cluster's {}", spokenGpus(clusterGpus)),
                    .scale = scale});
    for (const analysis::Tenant& tenant : tenants) {
        rows[top].used += tenant.gpus;
        rows.push_back(
            {.id = "namespace/" + qstr(tenant.name),
             .parent = top,
             .name = qstr(tenant.name),
             .detail = qformat("{} running, {} waiting", tenant.running, tenant.waiting),
             .note = dotted(
                 {spokenNumber(tenant.gpuSeconds / 3600) + " GPU-hours",
                  tenant.cost > 0 ? spokenMoney(tenant.cost) : "",
                  tenant.medianWait >= std::chrono::seconds(1) ? "median wait " + spoken(tenant.medianWait) : ""}),
             .tenant = tenant.name,
             .used = tenant.gpus,
             .scale = scale});
        for (const api::ResourceQuota* quota : quotas)
            if (quota->key.ns == tenant.name) limitBy(rows.back(), *quota);
    }
}

} // namespace stowage::views
