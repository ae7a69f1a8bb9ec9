#pragma once

#include "engine/placement/devices/problem.hpp"

namespace stowage::placement {

/// What is still to be chosen for one option, with the candidates that could still be.
struct Rest {
    int claim = 0;
    const AllocationProblem::Option* option = nullptr;
    int count = 0;
    std::vector<const AllocationProblem::Candidate*> candidates;
};

/// Tells a search whether a branch is worth entering.
class Lookahead {
public:
    /// `effort` grows by the work done. Once it is past `mostEffort` every answer is "perhaps".
    Lookahead(const AllocationProblem& problem, const Ledger& ledger, std::int64_t& effort, std::int64_t mostEffort)
        : m_problem(problem), m_ledger(ledger), m_effort(effort), m_mostEffort(mostEffort) {}

    /// Takes the alternatives of each request. False only if no choice among them can be served.
    bool couldServe(const std::vector<std::vector<Rest>>& requests);

private:
    struct Rule;

    bool couldServe(std::vector<Rest>& settled, std::span<const std::vector<Rest>* const> undecided);
    bool couldMeet(const std::vector<Rest>& rests, std::span<const Rule> rules, std::vector<Rule> local);
    bool couldPack(const std::vector<Rest>& rests, const std::vector<Rule>& local);

    const AllocationProblem& m_problem;
    const Ledger& m_ledger;
    std::int64_t& m_effort;
    std::int64_t m_mostEffort;
    Packer m_packer;
};

} // namespace stowage::placement
