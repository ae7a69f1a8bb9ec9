#include "engine/api/pod_requests.hpp"
#include "engine/controllers/api_server/objects.hpp"
#include "engine/controllers/workloads/operator_parts.hpp"
#include "engine/core/left_out.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

using cluster::WorkloadId;
using Concurrency = api::CronJob::Concurrency;

bool asksForDevices(const api::PodSpec& pod) {
    return !pod.claims.empty() || std::ranges::any_of(api::podRequests(pod), [](const auto& request) {
        return api::isExtendedResource(request.first);
    });
}

class CronJobReconciler final : public Copyable<CronJobReconciler, Reconciler> {
public:
    void reconcile(Client& client) override {
        const auto cron = client.object<api::CronJob>();
        const int active = trimHistory(client, *cron);
        const bool isActive = active > 0;
        if (!m_lastRun) m_lastRun = client.now();
        if (cron->suspended) {
            if (!isActive) client.holdBack("CronJob suspended", cluster::Suspended{});
            return;
        }
        if (!mayRun(client, *cron)) return;
        // The end of the active Job will wake it.
        if ((isActive && cron->concurrency == Concurrency::Forbid) || hasPiledUp(client, *cron, active)) return;

        std::optional<Time> due;
        Time next = cron->schedule.after(*m_lastRun);
        for (; next <= client.now(); next = cron->schedule.after(next)) due = next;
        client.wakeAt(next);
        if (!due) return;
        m_lastRun = due;
        if (!cron->startingDeadline || client.now() <= *due + *cron->startingDeadline) start(client, *cron, *due);
    }

private:
    /// A snapshot does not say how long a run takes, and runs that never end would fill the cluster.
    static bool mayRun(Client& client, const api::CronJob& cron) {
        if (cron.createdAt == 0 || cron.job.spec.activeDeadline ||
            cron.job.spec.pod.timing.within(cron.job.timing).within(client.self().timing).duration)
            return true;
        Notice notice = cron.notice(
            Severity::Warning, "it comes from a cluster and has no stowage/duration, so it starts no further Jobs");
        // Nearly every cluster has one for its housekeeping.
        notice.leavesWorkOut = asksForDevices(*cron.job.spec.pod.spec);
        client.world().notice(std::move(notice));
        return false;
    }

    /// Upstream has no such limit, but a month of Jobs that never end, one a minute, would take minutes to run.
    static bool hasPiledUp(Client& client, const api::CronJob& cron, int active) {
        constexpr int kMostActive = 2000;
        if (active < kMostActive) return false;
        client.world().notice(leavingWorkOut(
            cron.notice(Severity::Warning,
                        fmt::format("its Jobs pile up; at the limit of {} that have not finished, it starts no more",
                                    kMostActive))));
        return true;
    }

    /// Gives how many Jobs are active.
    static int trimHistory(Client& client, const api::CronJob& cron) {
        const std::vector<WorkloadId> jobs = client.children();
        int successes = cron.successesKept, failures = cron.failuresKept;
        int active = 0;
        for (auto id = jobs.rbegin(); id != jobs.rend(); ++id) {
            const cluster::Workload& job = client.cluster()[*id];
            const auto object = api::as<api::Job>(job.object);
            const auto outcome = job.outcome || !object ? job.outcome : object->status.outcome;
            if (!outcome)
                ++active;
            else if (--(outcome == api::Phase::Succeeded ? successes : failures) < 0)
                deleteWorkload(client.world(), *id, "Its CronJob keeps no more finished Jobs");
        }
        sweepChildren(client);
        return active;
    }

    static void start(Client& client, const api::CronJob& cron, Time due) {
        if (cron.concurrency == Concurrency::Replace) deleteUnfinished(client, "Its CronJob started the next run");
        const auto minute = std::chrono::floor<std::chrono::minutes>(api::kCalendarStart.time_since_epoch() + due);
        const auto job = makeJob(client, Name(fmt::format("{}-{}", cron.key.name, minute.count())), cron.job);
        // The name allows one run a minute, as it does upstream.
        if (!client.cluster().findWorkload(job->key)) client.createChild(job);
    }

    std::optional<Time> m_lastRun; ///< The last time in its schedule that was dealt with, or else its creation.
};

} // namespace

std::unique_ptr<Reconciler> makeCronJobReconciler() {
    return std::make_unique<CronJobReconciler>();
}

} // namespace stowage::controllers
