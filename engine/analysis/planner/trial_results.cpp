#include "engine/analysis/planner/trial_results.hpp"

#include "engine/core/text.hpp"
#include "engine/manifest/syntax/json_text.hpp"

#include <algorithm>

namespace stowage::analysis::planner {
namespace {

using manifest::Value;

constexpr int kMostShards = 100'000;
/// An entry is a list of numbers: these, then the sizes, then the figures.
enum Column : std::uint8_t { Seed, QuotaGpus, LostOwnRack, IsComplete, MeteredCost, Columns };

/// Of all that a run depends on, however the files were laid out.
std::string fingerprintOf(const Problem& problem) {
    std::string settings = fmt::format("{} {} {}", problem.horizon.count(), *problem.options.seed,
                                       problem.options.kubernetesMinor.value_or(0));
    for (const auto& [gate, isOn] : problem.options.featureGates) settings += fmt::format(" {}={}", gate, isOn);
    std::uint64_t hash = hashText(settings);
    for (const manifest::ManifestPtr& manifest : problem.document.manifests())
        if (manifest->object) hash = mixHash(hash, hashText(manifest::toJson(manifest->tree())));
    return fmt::format("{:016x}", hash);
}

} // namespace

std::optional<TrialOutcome> TrialResults::find(const Trial& trial) const {
    const std::lock_guard lock(m_mutex);
    const auto found = m_outcomes.find(trial);
    return found == m_outcomes.end() ? std::nullopt : std::optional(found->second);
}

void TrialResults::record(const Trial& trial, const TrialOutcome& outcome) {
    const std::lock_guard lock(m_mutex);
    TrialOutcome& known = m_outcomes.try_emplace(trial, outcome).first->second;
    for (std::size_t i = 0; i < known.figures.size(); ++i)
        known.figures[i] = std::max(known.figures[i], outcome.figures[i]);
    known.meteredCost = std::max(known.meteredCost, outcome.meteredCost);
    known.isComplete |= outcome.isComplete;
}

Value TrialResults::toValue() const {
    const std::lock_guard lock(m_mutex);
    Value entries = Value::list();
    for (const auto& [trial, outcome] : m_outcomes) {
        Value& entry = entries.append(
            Value::list({Value::number(trial.seed), Value::number(trial.quotaGpus), Value::number(trial.lostOwnRack),
                         Value::number(outcome.isComplete ? 1 : 0), Value::number(outcome.meteredCost)}));
        for (const int size : trial.sizes) entry.append(Value::number(size));
        for (const Duration figure : outcome.figures) entry.append(Value::number(figure.count()));
    }
    return entries;
}

bool TrialResults::absorb(const Value& entries, const Problem& problem) {
    for (const Value& entry : entries.children()) {
        std::vector<std::int64_t> numbers;
        for (const Value& item : entry.children()) {
            numbers.push_back(parseInteger(item.text()).value_or(-2));
            if (numbers.back() < -1 || numbers.back() > kNever.count()) return false;
        }
        // A policy may add candidates.
        if (numbers.size() < Columns + problem.pools.size() + problem.targets.size()) return false;
        const auto figures = numbers.end() - std::ssize(problem.targets);
        record({Sizes(numbers.begin() + Columns, figures), static_cast<int>(numbers[QuotaGpus]),
                static_cast<int>(numbers[LostOwnRack]), static_cast<int>(numbers[Seed])},
               {WaitFigures(figures, numbers.end()), numbers[MeteredCost], numbers[IsComplete] != 0});
    }
    return entries.isList();
}

Result<Shard> parseShard(std::string_view text) {
    const std::size_t slash = text.find('/');
    const std::int64_t index = parseInteger(text.substr(0, slash)).value_or(-1);
    const std::int64_t count = slash == std::string_view::npos ? 0 : parseInteger(text.substr(slash + 1)).value_or(0);
    if (index < 0 || index >= count || count > kMostShards)
        return failure(fmt::format("\"{}\" is not I/N, with I from 0 to N-1 and N at most {}", text, kMostShards));
    return Shard{static_cast<int>(index), static_cast<int>(count)};
}

std::string writeShard(const Problem& problem, Shard shard, const ShardResults& shardResults) {
    Value runs = Value::list();
    for (const TrialResults& results : shardResults) runs.append(results.toValue());
    return manifest::toJson(Value::map({{"apiVersion", Value::string("stowage/v1")},
                                        {"kind", Value::string("PlanShard")},
                                        {"input", Value::string(fingerprintOf(problem))},
                                        {"shard", Value::string(fmt::format("{}/{}", shard.index, shard.count))},
                                        {"runs", std::move(runs)}})) +
           "\n";
}

manifest::Read<void> readShards(const Problem& problem, const std::vector<ShardFile>& files,
                                ShardResults& shardResults) {
    const std::string fingerprint = fingerprintOf(problem);
    Notices faults;
    std::vector<bool> isThere;
    for (const ShardFile& file : files) {
        const auto fail = [&](std::string why) {
            faults.push_back({Severity::Error, {Name(file.name)}, {}, std::move(why)});
        };
        const Value tree = manifest::fromJson(file.text);
        const Result<Shard> shard = parseShard(tree["shard"].text());
        const std::vector<Value>& runs = tree["runs"].children();
        if (tree["kind"].text() != "PlanShard" || !shard || runs.size() != shardResults.size()) {
            fail("it is not what stowctl plan --shard writes, or it was cut short");
        } else if (tree["input"].text() != fingerprint) {
            fail("it is a shard of another input, or of other flags");
        } else if (!isThere.empty() && std::ssize(isThere) != shard->count) {
            fail(fmt::format("it is one of {} shards, and the one before is one of {}", shard->count, isThere.size()));
        } else {
            isThere.resize(static_cast<std::size_t>(shard->count));
            isThere[static_cast<std::size_t>(shard->index)] = true;
            for (std::size_t i = 0; i < shardResults.size(); ++i)
                if (!shardResults[i].absorb(runs[i], problem)) fail("its runs are damaged");
        }
    }
    if (const auto gap = std::find(isThere.begin(), isThere.end(), false); faults.empty() && gap != isThere.end())
        faults.push_back({.severity = Severity::Error,
                          .message = fmt::format("shard {}/{} is missing", gap - isThere.begin(), isThere.size())});
    if (!faults.empty()) return tl::unexpected(std::move(faults));
    return {};
}

} // namespace stowage::analysis::planner
