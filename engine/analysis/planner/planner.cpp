#include "engine/analysis/planner/planner.hpp"

#include "engine/analysis/planner/policies.hpp"
#include "engine/analysis/planner/search.hpp"
#include "engine/analysis/planner/threads.hpp"

#include <algorithm>
#include <cmath>

namespace stowage::analysis::planner {
namespace {

using Depth = Judge::Depth;

const std::string kSweeping = "Judging every design that could do better";
/// The frontier has a design near each of these multiples of the answer's GPUs.
constexpr std::array kFrontierStops{0.7, 0.8, 0.9, 1.1, 1.25};

/// Sweeps the designs under the policy for one that beats the answer outright.
PolicyVerdict tryPolicy(const Problem& problem, Question::Policy policy, Rank bar, Shard shard, Supervisor& supervisor,
                        ShardResults& shardResults) {
    const auto index = static_cast<std::size_t>(policy);
    const Result<ProblemPtr> changed = underPolicy(problem, policy);
    if (!changed) return {policy, changed.error()};
    bar.design = 0;
    Search search(*changed, shardResults[1 + index], supervisor, bar);
    search.sweep(fmt::format("Trying a policy: {}", Question::kPolicyNames[index]), shard);
    PolicyVerdict verdict{.policy = policy, .tally = search.tally()};
    if (search.best() < bar)
        verdict.better = search.judge().measure((*changed)->sizesOf(search.best().design), Depth::Whole);
    return verdict;
}

/// One node fewer of each pool, and then the ladder's rungs around the answer.
std::vector<Sizes> neighboursOf(const Design& best, Search& search) {
    std::vector<Sizes> neighbours;
    for (std::size_t i = 0; i < best.sizes.size(); ++i)
        if (best.sizes[i] > 0) --neighbours.emplace_back(best.sizes)[i];
    const Problem& problem = *best.problem;
    for (const double stop : kFrontierStops) {
        const auto distance = [&](std::size_t design) {
            return std::abs(problem.gpusOf(problem.sizesOf(design)) - stop * problem.gpusOf(best.sizes));
        };
        const Sizes sizes = problem.sizesOf(*std::ranges::min_element(search.ladder(), {}, distance));
        if (sizes != best.sizes && std::ranges::count(neighbours, sizes) == 0) neighbours.push_back(sizes);
    }
    return neighbours;
}

Sizes largestOf(const Problem& problem) {
    Sizes sizes;
    for (const Question::Candidate& candidate : problem.question->candidates) sizes.push_back(candidate.sizes.back());
    return sizes;
}

void measureAround(Answer& answer, Search& search, Supervisor& supervisor) {
    const Design& best = answer.best;
    const std::vector<Sizes> neighbours = neighboursOf(best, search);
    std::vector<Design> designs(neighbours.size());
    supervisor.beginStage("Measuring the designs around the answer", neighbours.size() + 1);
    runInOrder(neighbours.size() + 1, [&](std::size_t i) {
        if (i < neighbours.size()) {
            designs[i] = search.judge().measure(neighbours[i], Depth::UntilItMisses);
            supervisor.show(designs[i]);
        } else {
            // If the best never serves some work, it takes the largest design to show which work is the trouble.
            answer.notices =
                search.judge().noticesOf(best.wait().most >= kNever ? largestOf(*best.problem) : best.sizes);
        }
        supervisor.countDone();
    });
    for (std::size_t i = 0; i < best.sizes.size(); ++i)
        if (best.sizes[i] > 0) answer.oneFewer.push_back({i, designs[answer.oneFewer.size()]});

    designs.insert(designs.begin(), best);
    for (const Design& scouted : answer.measured)
        if (std::ranges::count(designs, scouted.sizes, &Design::sizes) == 0) designs.push_back(scouted);
    std::ranges::stable_sort(designs, {}, &Design::costPerHour);
    answer.measured = std::move(designs);
}

Answer findAnswer(const ProblemPtr& problem, Supervisor& supervisor, ShardResults& shardResults) {
    Search search(problem, shardResults[0], supervisor);
    Answer answer{.measured = search.scout()};
    search.sweep(kSweeping, {});
    answer.best = search.judge().measure(problem->sizesOf(search.best().design), Depth::Whole);
    answer.tally = search.tally();
    supervisor.show(answer.best);
    measureAround(answer, search, supervisor);
    answer.notices.insert(answer.notices.begin(), problem->notices.begin(), problem->notices.end());
    for (const Question::Policy policy : problem->question->policies)
        answer.policies.push_back(tryPolicy(*problem, policy, search.best(), {}, supervisor, shardResults));
    return answer;
}

std::string sweepShard(const ProblemPtr& problem, Shard shard, Supervisor& supervisor) {
    ShardResults shardResults;
    Search search(problem, shardResults[0], supervisor);
    search.scout();
    search.sweep(kSweeping, shard);
    // Its best is no better than the answer, so it judges all of its part that the merge will ask about.
    for (const Question::Policy policy : problem->question->policies)
        tryPolicy(*problem, policy, search.best(), shard, supervisor, shardResults);
    return writeShard(*problem, shard, shardResults);
}

/// Ends early if it is cancelled.
void supervise(const Supervision& supervision, const std::function<void(Supervisor&)>& work) {
    Supervisor supervisor(supervision);
    try {
        withThreads(supervision.threads, [&] { work(supervisor); });
    } catch (const Cancelled&) {
        return;
    }
}

} // namespace

std::optional<Answer> solve(const ProblemPtr& problem, const Supervision& supervision, ShardResults& shardResults) {
    std::optional<Answer> answer;
    supervise(supervision, [&](Supervisor& supervisor) { answer = findAnswer(problem, supervisor, shardResults); });
    return answer;
}

std::optional<Answer> solve(const ProblemPtr& problem, const Supervision& supervision) {
    ShardResults shardResults;
    return solve(problem, supervision, shardResults);
}

std::optional<std::string> solveShard(const ProblemPtr& problem, Shard shard, const Supervision& supervision) {
    std::optional<std::string> text;
    supervise(supervision, [&](Supervisor& supervisor) { text = sweepShard(problem, shard, supervisor); });
    return text;
}

} // namespace stowage::analysis::planner
