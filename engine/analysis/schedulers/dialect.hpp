#pragma once

#include "engine/analysis/schedulers/draft.hpp"

namespace stowage::analysis::schedulers {

/// What an operator would install for an account's shares.
struct Installation {
    std::vector<manifest::Value> objects;
    std::vector<std::string> setup; ///< The same in sentences.
    std::vector<std::string> gates;
    /// The document's, or null. A dialect may add to it.
    manifest::Value schedulerConfiguration;
};

/// Writes an account in the words of one scheduler.
class Dialect {
public:
    Dialect(const Account& account, Losses& losses) : m_account(account), m_losses(losses) {}
    virtual ~Dialect() = default;

    /// Hands neutral work to the scheduler. It is called for each of its parts too.
    virtual void enrol(const Work& work, Draft& draft) = 0;
    /// Once all the work is enrolled.
    virtual void install(Installation& installation) = 0;

    /// What the work's pods should come to name.
    virtual Name schedulerOf(const Work& work) const = 0;
    virtual bool runsVolcanoJobs() const { return false; }
    virtual bool sharesGpus() const { return false; }
    /// By which a claim that pods name has to say whose it is; empty if it need not.
    virtual Name queueLabelOfClaims() const { return {}; }
    virtual bool isKubeScheduler() const { return false; }
    /// Whether its queue holds the work to its tenant's limit, in place of a ResourceQuota.
    virtual bool queues(const Work&) const { return true; }

protected:
    const Account& account() const { return m_account; }
    const Tenant& tenantOf(const Work& work) const { return m_account.tenants[work.tenant]; }
    void lose(const std::string& what, const api::ObjectKey& about) { m_losses.note(what, about); }

private:
    const Account& m_account;
    Losses& m_losses;
};

struct SchedulerKind {
    std::string_view id; ///< As a flag and a folder have it.
    std::string_view title;
    std::unique_ptr<Dialect> (*dialect)(const Account&, Losses&);
};

/// In the order in which they are shown.
std::span<const SchedulerKind> schedulerKinds();

} // namespace stowage::analysis::schedulers
