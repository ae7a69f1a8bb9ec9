#pragma once

#include "engine/analysis/planner/trial.hpp"

#include <mutex>

namespace stowage::analysis::planner {

/// What the runs of one problem have shown. Every entry is true whoever ran it and why, so threads and shards can pool
/// theirs in any order.
class TrialResults {
public:
    std::optional<TrialOutcome> find(const Trial& trial) const;
    void record(const Trial& trial, const TrialOutcome& outcome);

    manifest::Value toValue() const;
    /// Adds what toValue gave. False if it is anything else.
    bool absorb(const manifest::Value& entries, const Problem& problem);

private:
    mutable std::mutex m_mutex;
    std::map<Trial, TrialOutcome> m_outcomes;
};

/// The first is for the problem as it was posed, and then there is one for each policy.
using ShardResults = std::array<TrialResults, 1 + Question::kPolicyNames.size()>;

struct Shard {
    int index = 0;
    int count = 1;
};

/// `I/N`, where I counts from 0.
Result<Shard> parseShard(std::string_view text);
/// One line of JSON.
std::string writeShard(const Problem& problem, Shard shard, const ShardResults& shardResults);

struct ShardFile {
    std::string name;
    std::string text;
};

/// Fails unless they are all the shards of this very problem.
manifest::Read<void> readShards(const Problem& problem, const std::vector<ShardFile>& files,
                                ShardResults& shardResults);

} // namespace stowage::analysis::planner
