#include "engine/placement/attempt.hpp"

#include "engine/api/names.hpp"
#include "engine/cluster/group_tree.hpp"
#include "engine/placement/diagnosis.hpp"
#include "engine/placement/filters/node_fit.hpp"
#include "engine/placement/room.hpp"
#include "engine/placement/scores/gpu_room.hpp"

#include <algorithm>

namespace stowage::placement {

using api::Plugin;
using Answer = NodeMemo::Answer;

namespace {

template <typename... Filters>
std::tuple<Filters...> makeFilters(std::type_identity<std::tuple<Filters...>>, const Question& question,
                                   Census& census) {
    return {Filters(question, census)...};
}

} // namespace

Attempt::Attempt(Kernel& kernel, cluster::Cluster& cluster, cluster::PodId pod, Rules rules)
    : m_kernel(kernel), m_cluster(cluster), m_question{cluster, cluster[pod], rules.profile, rules.listed},
      m_filters(makeFilters(std::type_identity<ClusterFilters>(), m_question, kernel.census())),
      m_claims(m_question, kernel.allocator()), m_rules(rules) {
    kernel.allocator().answers().forgetIfStale(cluster);
    m_refusal = findRefusal();
    m_needsFullLook = m_rules.ownFilter || m_rules.extender || !m_question.shape().nodeFeatures.empty() ||
                      m_claims.usesAllocatedClaims() || std::get<VolumeFilter>(m_filters).applies();
    m_hasNeighbourRules = hasNeighbourRules();
    if (const Name* hostname = m_question.shape().nodeSelector.find(api::names::kHostname);
        hostname && !kernel.plain() && !m_namedNodes && m_question.runs(Plugin::NodeAffinity))
        m_onlyHost = kernel.onlyHost(cluster, *hostname);
    // A pod that is tied to a node has a shape of its own and one node to try, so a table would be wasted on it.
    setRemembering(!kernel.plain() && !m_namedNodes && !m_onlyHost && !m_refusal);
}

void Attempt::setRemembering(bool remembers) {
    m_remembers = remembers;
    m_slotMask = m_remembers ? ~std::size_t{0} : 0;
    m_table = m_remembers ? m_kernel.memos(m_question, m_claims.unallocatedSpecs())
                          : std::make_shared<MemoTable>(MemoTable{std::vector<NodeMemo>(1), std::vector<Verdict>(1)});
}

bool Attempt::hasNeighbourRules() const {
    return std::get<SpreadFilter>(m_filters).applies() || std::get<AffinityFilter>(m_filters).applies();
}

std::optional<Refusal> Attempt::findRefusal() {
    if (const auto names = placement::namedNodes(m_question.shape()); names && m_question.runs(Plugin::NodeAffinity)) {
        if (names->empty())
            return Refusal{Plugin::NodeAffinity, "pod affinity terms conflict",
                           cluster::InvalidSpec{cluster::InvalidSpec::Fault::NamesTwoNodes}};
        m_namedNodes.emplace();
        for (const Name name : *names)
            if (const cluster::NodeId node = m_cluster.findNode(name)) m_namedNodes->push_back(node);
    }
    const std::optional<Refusal>& ofVolumes = std::get<VolumeFilter>(m_filters).refusal();
    return ofVolumes && m_question.runs(ofVolumes->plugin) ? ofVolumes : m_claims.refusal();
}

NodeMemo& Attempt::memoOf(cluster::NodeId node) {
    NodeMemo& memo = m_table->memos[slotOf(node)];
    if (!m_remembers || memo.stamp != m_cluster.stamp(node))
        memo = {.stamp = m_cluster.stamp(node), .hasNominees = !m_cluster.nodes().peek(node).nominated.empty()};
    return memo;
}

const Verdict* Attempt::reject(Verdict verdict) {
    m_verdict = std::move(verdict);
    return &m_verdict;
}

const Verdict* Attempt::filterAfresh(cluster::NodeId node) {
    // Its own node has refused it, and the message has to count the others each time that it is tried.
    if (m_onlyHost && node != m_onlyHost && !m_remembers) setRemembering(true);
    if (m_cluster.nominations() == 0 || !m_question.profile.heedsNominations) return filterAsItIs(node);
    const bool isLikeAnyOther = m_remembers && !m_needsFullLook && !m_hasNeighbourRules && !m_question.pod.group &&
                                m_question.pod.nominated != node;
    if (const auto known = m_table->promised.find(slotOf(node));
        isLikeAnyOther && known != m_table->promised.end() && known->second.first == m_cluster.stamp(node))
        return &known->second.second;
    std::vector<cluster::PodId> ahead = m_cluster.nodes().peek(node).nominated;
    std::erase_if(ahead, [this](cluster::PodId id) {
        const cluster::Pod& other = m_cluster[id];
        return id == m_question.pod.id || !holdsRoomAgainst(other, m_question.shape()) ||
               areQueuedAsOne(m_cluster, other, m_question.pod);
    });
    if (ahead.empty()) return filterAsItIs(node);

    // The pod must fit both with those that are promised the node and without them, since they may never come.
    Verdict withThem;
    {
        cluster::Transaction trial(m_cluster);
        for (const cluster::PodId other : ahead) {
            trial.attach(other, node);
            count(other, node, 1);
        }
        if (const Verdict* verdict = filterAsItIs(node)) withThem = *verdict;
        for (const cluster::PodId other : ahead) count(other, node, -1);
    }
    if (withThem.empty()) return filterAsItIs(node);
    if (isLikeAnyOther && withThem.front().stage() == cluster::Stage::Resources)
        m_table->promised[slotOf(node)] = {m_cluster.stamp(node), withThem};
    return reject(std::move(withThem));
}

const Verdict* Attempt::filterAsItIs(cluster::NodeId id) {
    const cluster::Node& node = m_cluster[id];
    NodeMemo& memo = memoOf(id);
    Verdict& remembered = m_table->verdicts[slotOf(id)];
    if (memo.fits == Answer::Unknown) {
        remembered = checkNodeFit(m_question, node, m_claims.servedByDra());
        memo.fits = remembered.empty() ? Answer::Yes : Answer::No;
    }
    if (memo.fits == Answer::No) return &remembered;

    Verdict verdict;
    const auto passes = [&](const auto& filter) { return !filter.applies() || (verdict = filter.check(id)).empty(); };
    if (!std::apply([&](const auto&... filter) { return (passes(filter) && ...); }, m_filters))
        return reject(std::move(verdict));
    if (const Verdict* ofDevices = filterDevices(node, memo)) return ofDevices;
    if (const cluster::ClaimId claim = m_claims.unreachableClaim(node))
        return reject({{Cause::ClaimElsewhere, m_cluster[claim].name}});
    verdict = checkFeatures(m_question, node);
    if (verdict.empty() && m_rules.ownFilter) verdict = m_rules.ownFilter(m_question, node);
    if (!verdict.empty()) return reject(std::move(verdict));
    return m_rules.extender ? filterByExtender(node) : nullptr;
}

const Verdict* Attempt::filterByExtender(const cluster::Node& node) {
    m_table->ofExtender.resize(m_table->memos.size());
    auto& [stamp, verdict] = m_table->ofExtender[slotOf(node.id)];
    if (std::exchange(stamp, m_cluster.stamp(node.id)) != m_cluster.stamp(node.id) || !m_remembers)
        verdict = m_rules.extender->filter(m_question, node);
    return verdict.empty() ? nullptr : &verdict;
}

Verdict Attempt::filterBy(Plugin plugin, cluster::NodeId id) {
    if (!m_question.runs(plugin)) return {};
    const cluster::Node& node = m_cluster[id];
    if (plugin <= Plugin::NodeResourcesFit) return checkOneFilter(plugin, m_question, node);
    if (plugin == Plugin::DynamicResources) {
        // Not through the memo, which has one verdict for the node.
        if (const Result<Solution, Rejection> solution = m_claims.allocate(node); !solution) return {solution.error()};
        const cluster::ClaimId claim = m_claims.unreachableClaim(node);
        return claim ? Verdict{{Cause::ClaimElsewhere, m_cluster[claim].name}} : Verdict();
    }
    Verdict verdict = plugin == Plugin::InterPodAffinity    ? std::get<AffinityFilter>(m_filters).check(id)
                      : plugin == Plugin::PodTopologySpread ? std::get<SpreadFilter>(m_filters).check(id)
                                                            : std::get<VolumeFilter>(m_filters).check(id);
    std::erase_if(verdict, [plugin](const Rejection& rejection) { return rowOf(rejection.cause).plugin != plugin; });
    return verdict;
}

const Verdict* Attempt::filterDevices(const cluster::Node& node, NodeMemo& memo) {
    Verdict& remembered = m_table->verdicts[slotOf(node.id)];
    if (memo.getsDevices == Answer::Unknown) {
        const bool packs = m_question.profile.weights[Plugin::WhatIfGpuPacking] > 0;
        DeviceMemo own;
        DeviceMemo& devices = m_table->devices ? (*m_table->devices)[slotOf(node.id)] : own;
        if (&devices == &own || devices.stamp != memo.stamp) {
            const Result<Solution, Rejection> solution = m_claims.allocate(node);
            // An error names this pod's claim, so it would be wrong for the next pod of the same shape.
            if (!solution && solution.error().cause == Cause::Error) return reject({solution.error()});
            devices =
                solution ? DeviceMemo{memo.stamp, {}, solution->preference} : DeviceMemo{memo.stamp, solution.error()};
            if (solution && packs) devices.claimed = gpuPartsOf(m_cluster, node, solution->allocations);
        }
        memo.getsDevices = devices.rejection ? Answer::No : Answer::Yes;
        memo.preference = static_cast<std::int16_t>(devices.preference);
        if (devices.rejection) {
            remembered = {*devices.rejection};
        } else if (packs) {
            m_table->packing.resize(m_table->memos.size());
            PackingMemo& packing = m_table->packing[slotOf(node.id)];
            packing.claimed = devices.claimed;
            packing.mix = 0;
        }
    }
    return memo.getsDevices == Answer::No ? &remembered : nullptr;
}

const NodeMemo& Attempt::scoreAfresh(cluster::NodeId node) {
    NodeMemo& memo = memoOf(node);
    filterDevices(m_cluster[node], memo);
    memo.scores = scoreNode(m_question, m_cluster[node], m_kernel.allocator().answers());
    memo.scored = true;
    return memo;
}

const VerdictDigest* Attempt::digestAfresh(cluster::NodeId node) {
    m_table->digests.resize(m_table->memos.size());
    Verdict kind = m_table->verdicts[slotOf(node)];
    const std::pair<int, double> howClose = closeness(worstOf(kind));
    for (Rejection& rejection : kind) rejection.wanted = rejection.found = 0;
    const auto index = static_cast<std::size_t>(std::ranges::find(m_table->kinds, kind) - m_table->kinds.begin());
    if (index == kMostKinds) return nullptr;
    if (index == m_table->kinds.size()) m_table->kinds.push_back(std::move(kind));
    return &(m_table->digests[slotOf(node)] = {m_cluster.stamp(node), howClose, index});
}

VictimMemo* Attempt::victimMemo(cluster::NodeId node) {
    const cluster::Pod& pod = m_question.pod;
    if (!m_remembers || m_needsFullLook || m_hasNeighbourRules || m_claims.applies() || pod.group ||
        pod.nominated == node)
        return nullptr;
    m_table->victims.resize(m_table->memos.size());
    return &m_table->victims[slotOf(node)];
}

void Attempt::count(cluster::PodId other, cluster::NodeId node, int sign) {
    std::apply([&](auto&... filter) { (filter.count(m_cluster[other], node, sign), ...); }, m_filters);
    m_hasNeighbourRules = hasNeighbourRules();
}

void Attempt::place(cluster::NodeId node, cluster::Transaction& transaction) {
    m_claims.reserve(m_cluster[node], transaction);
    std::get<VolumeFilter>(m_filters).bind(m_cluster[node], transaction);
    transaction.attach(m_question.pod.id, node);
}

} // namespace stowage::placement
