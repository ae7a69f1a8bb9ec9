#include "engine/analysis/schedulers/dialects/dialects.hpp"
#include "engine/analysis/schedulers/dialects/on_kube_scheduler.hpp"
#include "engine/manifest/syntax/value_edits.hpp"

#include <algorithm>
#include <cmath>

namespace stowage::analysis::schedulers {
namespace {

using manifest::Value;

class KubeDialect final : public OnKubeScheduler {
public:
    using OnKubeScheduler::OnKubeScheduler;

    bool queues(const Work&) const override { return false; }

    void enrol(const Work& work, Draft& draft) override {
        keepProfile(work, draft);
        noteUnprotected(work);
        if (!formGang(work, draft))
            lose("Nothing makes a PodGroup for each of their gangs, so their pods start one by one", work.key);
    }

    void install(Installation& installation) override {
        installation.setup.emplace_back("There are no queues. Pods go by priority and then by age, and a higher "
                                        "priority preempts a lower one of any tenant.");
        installScheduler(installation);
        noteQueueSettings();
        bool hasQuotas = !account().movedQuotas.empty();
        for (int index = 0; index < std::ssize(account().tenants); ++index) hasQuotas |= limit(index, installation);
        if (hasQuotas) installation.setup.emplace_back("A tenant's limit is a ResourceQuota on its namespace.");
    }

private:
    bool hasNamespaceToItself(const Tenant& tenant) const {
        return tenant.namespaces.size() == 1 && std::ranges::count_if(account().tenants, [&](const Tenant& other) {
                                                    return other.namespaces.contains(*tenant.namespaces.begin());
                                                }) == 1;
    }

    /// Whether it made a quota. That of a namespace which had one is still there.
    bool limit(int index, Installation& installation) {
        const Tenant& tenant = account().tenants[index];
        const Hardware& hardware = account().hardware;
        if (tenant.source.kind == "Namespace") return false;
        if (tenant.statesDeserved || tenant.weight != 1)
            lose("Nothing keeps or takes back what a tenant deserves, and weights count for nothing", tenant.source);
        if (tenant.guarantee > 0)
            lose("A guarantee is only taken off the limit of each other tenant, so together they can use it",
                 tenant.source);
        if (!tenant.otherLimits.empty())
            lose("Limits of CPU and memory are left out, as a ResourceQuota of those refuses pods that name none",
                 tenant.source);
        if (!tenant.isLeaf && tenant.limit.value_or(hardware.gpus) < hardware.gpus)
            lose("A parent's limit binds each tenant beneath it, and not their sum", tenant.source);
        const double most = std::floor(account().reachOf(index).value_or(hardware.gpus));
        if (tenant.namespaces.empty() || most >= hardware.gpus) return false;
        if (!hasNamespaceToItself(tenant)) {
            lose("A limit is left out where a tenant is not one namespace", tenant.source);
            return false;
        }
        Value& hard = installation.objects
                          .emplace_back(objectNamed("v1", "ResourceQuota", Name("limit-of-" + tenant.queue.str()),
                                                    *tenant.namespaces.begin()))
                          .member("spec")
                          .member("hard");
        hard.set("requests." + hardware.gpu.str(), amountOf(most, hardware.gpu));
        if (hardware.hasDraGpus)
            hard.set(hardware.gpuClass.str() + ".deviceclass.resource.k8s.io/devices", amountOf(most, hardware.gpu));
        return true;
    }
};

} // namespace

std::unique_ptr<Dialect> makeKubeDialect(const Account& account, Losses& losses) {
    return std::make_unique<KubeDialect>(account, losses);
}

} // namespace stowage::analysis::schedulers
