#include "engine/placement/kernel.hpp"

#include "engine/api/names.hpp"

namespace stowage::placement {

std::shared_ptr<MemoTable> Kernel::memos(const Question& question, std::vector<const api::ClaimSpec*> claims) {
    // About 128 MiB.
    constexpr std::size_t kMostMemos = 2'000'000;
    const std::size_t slots = question.cluster.roll().slots();
    if (std::exchange(m_commonStamp, question.cluster.commonStamp()) != question.cluster.commonStamp() ||
        m_tables.size() * slots > kMostMemos)
        m_tables.clear();
    std::shared_ptr<MemoTable>& table = m_tables[{&question.shape(), &question.profile, std::move(claims)}];
    if (!table) table = std::make_shared<MemoTable>();
    table->memos.resize(slots);
    table->verdicts.resize(slots);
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
