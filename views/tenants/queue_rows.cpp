#include "views/tenants/queue_rows.hpp"

#include "engine/api/kai.hpp"
#include "engine/core/text.hpp"
#include "engine/topology/server_layout.hpp"
#include "views/theme/text.hpp"

#include <QStringList>

#include <algorithm>

namespace stowage::views {
namespace {

using Term = QueueRow::Term;

constexpr double kNegligible = 1e-6;

void showQuota(QueueRow& row, const Tenancy::Quota& quota) {
    const auto either = [](const Tenancy::Path& own, const Tenancy::Path& kueues) {
        return own.empty() ? kueues : own;
    };
    row.used = quota.used;
    row.borrowed = quota.borrowed;
    row.settings[0] = {quota.guarantee > 0 ? std::optional(quota.guarantee) : std::nullopt,
                       either(quota.guaranteePath, quota.lendingLimitPath)};
    row.settings[1] = {quota.deserved, quota.deservedPath, quota.fieldUnit};
    row.settings[2] = {quota.limit, either(quota.limitPath, quota.borrowingLimitPath), quota.fieldUnit};
    row.fairShare = quota.fairShare;
}

/// It has no one field to edit, and a limit only if each flavor has.
Tenancy::Quota sumOf(const std::vector<const Tenancy::Quota*>& quotas) {
    Tenancy::Quota sum{.limit = 0};
    for (const Tenancy::Quota* quota : quotas) {
        sum.used += quota->used;
        sum.borrowed += quota->borrowed;
        sum.guarantee += quota->guarantee;
        if (quota->deserved) sum.deserved = sum.deserved.value_or(0) + *quota->deserved;
        sum.limit = sum.limit && quota->limit ? std::optional(*sum.limit + *quota->limit) : std::nullopt;
    }
    return sum;
}

QString someOf(const QStringList& names) {
    return names.size() <= 2 ? names.join(" and ") : names.front() + qformat(" and {} others", names.size() - 1);
}

class RowMaker {
public:
    RowMaker(const Tenancy& tenancy, Name resource) : m_resource(resource) {
        for (const Tenancy::Queue& queue : tenancy.queues) addQueue(queue);
        tellLoans(tenancy);
        double scale = kNegligible;
        for (const QueueRow& row : m_rows) scale = std::max({scale, row.used, row[Term::Deserved].value.value_or(0)});
        // A limit far above all use would leave the bars no width.
        double widest = scale;
        for (const QueueRow& row : m_rows)
            for (const Term term : {Term::Guarantee, Term::Limit})
                if (const double value = row[term].value.value_or(0); value <= 4 * scale || scale == kNegligible)
                    widest = std::max(widest, value);
        for (QueueRow& row : m_rows) row.scale = widest;
    }

    std::vector<QueueRow> take() { return std::move(m_rows); }

private:
    void addQueue(const Tenancy::Queue& queue) {
        const Name kind = queue.key.kind;
        const bool hasWork = queue.running + queue.waiting > 0;
        QStringList namespaces;
        for (const Name ns : queue.namespaces) namespaces += qstr(ns);
        QueueRow row{.id =
                         qformat("{}/{}{}", kind, queue.name, queue.key.group == api::kai::kApiGroup ? " of KAI" : ""),
                     .parent = queue.parent < 0 ? -1 : m_rowOfQueue[queue.parent],
                     .name = qstr(queue.name),
                     .detail = hasWork ? qformat("{} running, {} waiting", queue.running, queue.waiting) : qstr(kind),
                     .note = namespaces.isEmpty() ? QString() : "used by " + someOf(namespaces),
                     .resource = m_resource,
                     .key = queue.key,
                     .apiVersion = queue.apiVersion};
        std::vector<const Tenancy::Quota*> quotas;
        for (const Tenancy::Quota& quota : queue.quotas)
            if (quota.resource == m_resource) quotas.push_back(&quota);
        if (!quotas.empty()) showQuota(row, quotas.size() == 1 ? *quotas.front() : sumOf(quotas));
        m_rowOfQueue.push_back(static_cast<int>(m_rows.size()));
        m_rows.push_back(row);
        m_rows.back().settings[3] = {queue.weight, queue.weightPath};

        if (quotas.size() < 2) return;
        for (const Tenancy::Quota* quota : quotas) {
            QueueRow& flavor = m_rows.emplace_back(row);
            flavor.id += '/' + qstr(quota->flavor);
            flavor.parent = m_rowOfQueue.back();
            flavor.name = qstr(quota->flavor);
            flavor.detail = "flavor";
            flavor.note.clear();
            showQuota(flavor, *quota);
        }
    }

    static double spareOf(const QueueRow& row) {
        return row[Term::Deserved].value.value_or(0) - std::max(row.used, row[Term::Guarantee].value.value_or(0));
    }

    /// No scheduler says whose GPU is borrowed. It is that of the nearest queues which leave their share idle.
    void tellLoans(const Tenancy& tenancy) {
        std::map<int, std::vector<int>> lendersUnder;
        for (const int row : m_rowOfQueue)
            if (spareOf(m_rows[row]) > kNegligible) lendersUnder[m_rows[row].parent].push_back(row);
        std::map<int, QStringList> borrowersOf;
        for (const int borrower : m_rowOfQueue) {
            QueueRow& row = m_rows[borrower];
            if (row.borrowed <= kNegligible) continue;
            QStringList names;
            double lent = 0;
            for (int branch = borrower; names.isEmpty() && m_rows[branch].parent >= 0; branch = m_rows[branch].parent)
                for (const int lender : lendersUnder[m_rows[branch].parent]) {
                    if (lender == branch) continue;
                    names += m_rows[lender].name;
                    lent += spareOf(m_rows[lender]);
                    if (branch == borrower || m_rows[branch].borrowed <= kNegligible) borrowersOf[lender] += row.name;
                }
            row.note =
                "borrows " + spokenQuota(row.borrowed, m_resource) +
                (names.isEmpty() ? QString(row.fairShare ? " beyond its quota" : " beyond its share")
                                 : (lent + kNegligible < row.borrowed ? ", partly from " : " from ") + someOf(names));
            row.tone = Tone::Warning;
        }
        for (const auto& [lender, borrowers] : borrowersOf) {
            if (m_rows[lender].tone == Tone::Warning) continue;
            m_rows[lender].note = "lends to " + someOf(borrowers);
            m_rows[lender].tone = Tone::Good;
        }
        for (QueueRow& row : m_rows)
            if (row.fairShare > 0)
                row.note = "fair share " + spokenQuota(row.fairShare.value_or(0), m_resource) +
                           (row.note.isEmpty() ? "" : "; ") + row.note;
        for (std::size_t i = 0; i < tenancy.queues.size(); ++i) {
            if (tenancy.queues[i].trouble.empty()) continue;
            m_rows[m_rowOfQueue[i]].note = qstr(tenancy.queues[i].trouble);
            m_rows[m_rowOfQueue[i]].tone = Tone::Bad;
        }
    }

    Name m_resource;
    std::vector<QueueRow> m_rows;
    std::vector<int> m_rowOfQueue;
};

} // namespace

bool countsGpus(Name resource) {
    return topology::drawsOnGpus(resource) || mentions(resource.view(), "gpu");
}

std::vector<Name> resourcesOf(const Tenancy& tenancy) {
    std::map<Name, bool> hasQuota;
    for (const Tenancy::Queue& queue : tenancy.queues)
        for (const Tenancy::Quota& quota : queue.quotas)
            hasQuota[quota.resource] |= quota.used > 0 || quota.deserved.value_or(0) > 0;
    std::vector<Name> resources;
    for (const auto& entry : hasQuota) resources.push_back(entry.first);
    std::ranges::stable_sort(resources, std::greater(),
                             [&](Name resource) { return std::pair(hasQuota.at(resource), countsGpus(resource)); });
    return resources;
}

std::vector<QueueRow> queueRowsOf(const Tenancy& tenancy, Name resource) {
    return RowMaker(tenancy, resource).take();
}

} // namespace stowage::views
