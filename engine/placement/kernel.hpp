#pragma once

#include "engine/placement/census.hpp"
#include "engine/placement/devices/allocator.hpp"
#include "engine/placement/scores/node_scores.hpp"

namespace stowage::placement {

/// What is known of one kind of pod on one node, for as long as the node's stamp stays the same.
struct NodeMemo {
    enum class Answer : std::uint8_t { Unknown, Yes, No };

    cluster::Stamp stamp = 0;
    NodeScores scores;
    std::int16_t preference = 0;
    Answer fits = Answer::Unknown;
    Answer getsDevices = Answer::Unknown;
    bool scored = false;
    bool hasNominees = false;
};

/// What WhatIfGpuPacking knows of one kind of pod on one node, for as long as the NodeMemo lasts.
struct PackingMemo {
    std::vector<std::pair<int, int>> claimed; ///< The GPUs that its claims would get, and how much of each.
    std::uint64_t mix = 0;                    ///< Names the mix of sizes that `cost` is for; 0 for none.
    std::int64_t cost = 0;
};

/// What DefaultPreemption has found for one kind of pod on one node, for as long as the node's stamp stays the same.
struct VictimMemo {
    cluster::Stamp stamp = 0;
    std::shared_ptr<const struct Clearing> clearing;
};

/// What some claims get on one node. Pods that differ in all else share it.
struct DeviceMemo {
    cluster::Stamp stamp = 0;
    std::optional<Rejection> rejection;
    int preference = 0;
    std::vector<std::pair<int, int>> claimed; ///< Under a profile that packs.
};

/// All that a diagnosis needs of a remembered verdict, but for the first of each kind.
struct VerdictDigest {
    cluster::Stamp stamp = 0;
    std::pair<int, double> closeness;
    std::size_t kind = 0;
};

/// By the node's slot. Reasons stand apart, as the scan over nodes seldom needs them.
struct MemoTable {
    std::vector<NodeMemo> memos;
    std::vector<Verdict> verdicts;
    std::vector<PackingMemo> packing;   ///< Empty unless the profile packs.
    std::vector<VictimMemo> victims;    ///< Empty until a pod preempts.
    std::vector<VerdictDigest> digests; ///< Empty until a pod fits nowhere.
    std::vector<Verdict> kinds;         ///< Of those verdicts, without their amounts.
    /// Why nodes refuse a pod that is not among their nominees, with those on them.
    std::unordered_map<std::size_t, std::pair<cluster::Stamp, Verdict>> promised;
    std::vector<std::pair<cluster::Stamp, Verdict>> ofExtender; ///< Empty unless there is one.
    std::vector<std::shared_ptr<const api::ClaimSpec>> claims;  ///< So that their addresses go to no others.
    std::shared_ptr<std::vector<DeviceMemo>> devices;           ///< Null if the pod's claims depend on the node.
};

/// The tables of memos, one for all pods that differ only in their rules about other pods.
class MemoStore {
public:
    MemoStore() = default;
    /// It holds nothing that a result depends on, so a copy starts empty.
    MemoStore(const MemoStore&) {}
    MemoStore& operator=(MemoStore&&) = default;

    /// For pods of this shape with these claims to allocate.
    std::shared_ptr<MemoTable> tableFor(const Question& question, std::vector<const api::ClaimSpec*> claims);

private:
    using ShapePtr = std::shared_ptr<const cluster::PodShape>;
    using Key = std::tuple<const cluster::PodShape*, const api::SchedulerProfile*, std::vector<const api::ClaimSpec*>>;

    cluster::Stamp m_commonStamp = 0;
    cluster::Interner<cluster::PodShape> m_loners;
    std::unordered_map<ShapePtr, const cluster::PodShape*> m_lonerOf;
    std::map<Key, std::shared_ptr<MemoTable>> m_tables;
    std::map<Key, std::shared_ptr<std::vector<DeviceMemo>>> m_devices; ///< With no shape.
};

/// The caches behind every placement question. They hold nothing that a result depends on, so a copy starts empty.
class Kernel {
public:
    /// A plain kernel remembers and prunes nothing. It is the twin that the fast one is tested against.
    explicit Kernel(bool plain = false) : m_plain(plain), m_census(plain), m_allocator(plain) {}
    Kernel(const Kernel& other) : Kernel(other.m_plain) {}
    Kernel& operator=(const Kernel&) = delete;

    bool plain() const { return m_plain; }
    Census& census() { return m_census; }
    DeviceAllocator& allocator() { return m_allocator; }
    std::shared_ptr<MemoTable> memos(const Question& question, std::vector<const api::ClaimSpec*> claims) {
        return (m_lastingMemos ? *m_lastingMemos : m_memos).tableFor(question, std::move(claims));
    }
    /// Keeps what it learns in a store that outlives it, as the profiles that it is asked about must.
    void remember(MemoStore& store) { m_lastingMemos = &store; }
    void takeMemosOf(Kernel& other) { m_memos = std::move(other.m_memos); }
    /// The only node with this hostname label. Not set if there is none, or more than one.
    cluster::NodeId onlyHost(const cluster::Cluster& cluster, Name hostname);

private:
    bool m_plain;
    Census m_census;
    DeviceAllocator m_allocator;
    MemoStore m_memos;
    MemoStore* m_lastingMemos = nullptr;
    std::optional<cluster::Stamp> m_hostsEpoch;
    std::unordered_map<Name, cluster::NodeId> m_hosts;
};

} // namespace stowage::placement
