#pragma once

#include "engine/analysis/schedulers/survey.hpp"

namespace stowage::analysis::schedulers {

/// Makes the tenants of an account: first of the queues, then of the namespaces whose work is in none.
class Shares {
public:
    Shares(const Survey& survey, Account& account);

    /// The tenant of work that names this queue, which may be none. `queue.name` is as Tenancy has it.
    int tenantOf(const api::ObjectKey& work, const std::optional<api::ObjectKey>& queue);
    /// Once all work has its tenant: takes limits from ResourceQuotas, and settles what each deserves.
    void settle();

private:
    using Queue = controllers::Tenancy::Queue;

    void addQueue(std::size_t row);
    void readAmounts(const Queue& queue, Tenant& tenant);
    /// What the amounts of a queue's resource are of; empty if no scheduler but its own could count that.
    Name meaningOf(const Queue& queue, Name resource) const;
    int add(Tenant tenant);
    void takeResourceQuotas();
    void dropIdleLimits();
    void divide(int parent, double amount);

    const Survey& m_survey;
    Account& m_account;
    std::vector<int> m_tenantOfRow;                      ///< -1 for one that stands for the whole cluster.
    std::map<std::pair<Name, Name>, std::size_t> m_rows; ///< By API group and name.
    std::map<Name, int> m_namespaces;
    std::set<Name> m_queueNames;
    bool m_volcanoNamesAmounts = false;
    std::vector<bool> m_isOpen; ///< It has no stated share, and work that could use one.
};

} // namespace stowage::analysis::schedulers
