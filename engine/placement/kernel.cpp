#include "engine/placement/kernel.hpp"

#include "engine/api/names.hpp"

namespace stowage::placement {

std::shared_ptr<MemoTable> MemoStore::tableFor(const Question& question, std::vector<const api::ClaimSpec*> claims) {
    // About 128 MiB.
    constexpr std::size_t kMostMemos = 2'000'000, kMostShapes = 10'000;
    const std::size_t slots = question.cluster.roll().slots();
    if (std::exchange(m_commonStamp, question.cluster.commonStamp()) != question.cluster.commonStamp() ||
        m_tables.size() * slots > kMostMemos || m_lonerOf.size() > kMostShapes) {
        m_tables.clear();
        m_devices.clear();
        m_lonerOf.clear();
        m_loners = {};
    }
    const cluster::PodShape*& loner = m_lonerOf[question.pod.shape];
    if (!loner) {
        cluster::PodShape alone = question.shape();
        alone.affinity.clear();
        alone.antiAffinity.clear();
        alone.spread.clear();
        loner = m_loners.intern(alone).get();
    }
    std::shared_ptr<MemoTable>& table = m_tables[{loner, &question.profile, claims}];
    if (!table) {
        table = std::make_shared<MemoTable>();
        for (const cluster::ClaimId claim : question.pod.claims)
            if (claim) table->claims.push_back(question.cluster[claim].spec);
        if (!claims.empty() && loner->extendedRequests.empty()) {
            auto& devices = m_devices[{nullptr, &question.profile, std::move(claims)}];
            table->devices = devices ? devices : devices = std::make_shared<std::vector<DeviceMemo>>();
        }
    }
    if (table->devices && table->devices->size() < slots) table->devices->resize(slots);
    if (table->memos.size() < slots) {
        table->memos.resize(slots);
        table->verdicts.resize(slots);
    }
    return table;
}

cluster::NodeId Kernel::onlyHost(const cluster::Cluster& cluster, Name hostname) {
    if (std::exchange(m_hostsEpoch, cluster.epoch()) != cluster.epoch()) {
        m_hosts.clear();
        for (const cluster::NodeId node : cluster.nodeOrder())
            if (const Name* name = cluster.nodes().peek(node).labels().find(api::names::kHostname))
                if (const auto [entry, isNew] = m_hosts.emplace(*name, node); !isNew) entry->second = {};
    }
    const auto found = m_hosts.find(hostname);
    return found == m_hosts.end() ? cluster::NodeId() : found->second;
}

} // namespace stowage::placement
