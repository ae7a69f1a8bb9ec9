#include "engine/placement/devices/lookahead.hpp"

#include <algorithm>
#include <deque>
#include <set>

namespace stowage::placement {
namespace {

using Candidate = AllocationProblem::Candidate;

constexpr int kMostBundlingSteps = 5'000;

/// Every way in which some requests can be served together, each as the sum of its debits.
class Bundler {
public:
    Bundler(const std::vector<Rest>& rests, Ledger& ledger) : m_rests(rests), m_ledger(ledger) {
        choose(0, 0, rests[0].count);
    }

    bool isComplete() const { return m_steps <= kMostBundlingSteps; }
    int steps() const { return m_steps; }
    const std::set<std::vector<Debit>>& bundles() const { return m_bundles; }

private:
    void choose(std::size_t index, std::size_t from, int wanted) {
        if (wanted == 0) return index + 1 == m_rests.size() ? keep() : choose(index + 1, 0, m_rests[index + 1].count);
        const std::vector<const Candidate*>& candidates = m_rests[index].candidates;
        for (std::size_t at = from; at < candidates.size() && isComplete(); ++at) {
            if (!m_ledger.covers(candidates[at]->debits)) continue;
            ++m_steps;
            m_ledger.take(candidates[at]->debits);
            m_chosen.push_back(candidates[at]);
            choose(index, at + 1, wanted - 1);
            m_chosen.pop_back();
            m_ledger.giveBack(candidates[at]->debits);
        }
    }

    void keep() {
        std::vector<Debit> sum;
        for (const Candidate* candidate : m_chosen) {
            for (const Debit& debit : candidate->debits) {
                const auto at = std::ranges::lower_bound(sum, debit.entry, {}, &Debit::entry);
                if (at != sum.end() && at->entry == debit.entry)
                    at->amount += debit.amount;
                else
                    sum.insert(at, debit);
            }
        }
        m_bundles.insert(std::move(sum));
    }

    const std::vector<Rest>& m_rests;
    Ledger& m_ledger;
    std::vector<const Candidate*> m_chosen;
    std::set<std::vector<Debit>> m_bundles;
    int m_steps = 0;
};

Need needOf(const Rest& rest) {
    Need need{rest.count};
    for (const Candidate* candidate : rest.candidates) need.sources.push_back({candidate->family, &candidate->debits});
    return need;
}

bool isShort(const Rest& rest) {
    return std::ssize(rest.candidates) < rest.count;
}

} // namespace

/// A constraint of one claim, and the values that its candidates have.
struct Lookahead::Rule {
    const AllocationProblem* problem;
    int claim;
    const api::DeviceConstraint* constraint;
    std::vector<cel::AttributeValue> values;
    std::vector<int> families; ///< For each value, that of its first device.
    bool isLocal = true;       ///< No value is found in two families: `parentUUID`, for one.
    int wanted = 0;

    bool binds(const Rest& rest) const {
        return rest.claim == claim && std::ranges::count(rest.option->constraints, constraint) > 0;
    }
    const auto& valuesOf(const Candidate* candidate) const {
        return problem->offers[candidate->device]->spec->attribute(constraint->attribute)->values;
    }

    void add(const Rest& rest) {
        wanted += rest.count;
        for (const Candidate* candidate : rest.candidates) {
            for (const cel::AttributeValue& value : valuesOf(candidate)) {
                const auto known = static_cast<std::size_t>(std::ranges::find(values, value) - values.begin());
                if (known == values.size()) {
                    values.push_back(value);
                    families.push_back(candidate->family);
                }
                isLocal = isLocal && families[known] == candidate->family;
            }
        }
    }

    std::vector<Rest> narrowed(std::vector<Rest> rests, const cel::AttributeValue& value) const {
        for (Rest& rest : rests)
            if (binds(rest))
                std::erase_if(rest.candidates, [&](auto* c) { return std::ranges::count(valuesOf(c), value) == 0; });
        return rests;
    }
};

bool Lookahead::couldServe(const std::vector<std::vector<Rest>>& requests) {
    std::vector<Rest> settled;
    std::vector<const std::vector<Rest>*> undecided;
    for (const std::vector<Rest>& alternatives : requests) {
        if (alternatives.size() == 1)
            settled.push_back(alternatives[0]);
        else
            undecided.push_back(&alternatives);
    }
    // A request that cannot be served even by itself would otherwise be found so once for each choice before it.
    for (std::size_t i = 1; i < undecided.size(); ++i)
        if (!couldServe(settled, std::span(undecided).subspan(i, 1))) return false;
    return couldServe(settled, undecided);
}

bool Lookahead::couldServe(std::vector<Rest>& settled, std::span<const std::vector<Rest>* const> undecided) {
    if (std::ranges::any_of(settled, isShort)) return false;
    std::vector<Rule> rules;
    for (const Rest& rest : settled) {
        for (const api::DeviceConstraint* constraint : rest.option->constraints) {
            auto rule = std::ranges::find_if(
                rules, [&](const Rule& known) { return known.claim == rest.claim && known.constraint == constraint; });
            if (rule == rules.end()) rule = rules.insert(rule, {&m_problem, rest.claim, constraint});
            rule->add(rest);
        }
    }
    if (!couldMeet(settled, rules, {})) return false;
    return undecided.empty() || std::ranges::any_of(*undecided[0], [&](const Rest& alternative) {
               settled.push_back(alternative);
               const bool could = couldServe(settled, undecided.subspan(1));
               settled.pop_back();
               return could;
           });
}

/// Tries each value of the rules that span families, and leaves the others, as `local`, to the packing.
bool Lookahead::couldMeet(const std::vector<Rest>& rests, std::span<const Rule> rules, std::vector<Rule> local) {
    if (std::ranges::any_of(rests, isShort)) return false;
    if (m_effort > m_mostEffort) return true;
    for (; !rules.empty() && (rules[0].constraint->distinct || rules[0].isLocal); rules = rules.subspan(1)) {
        if (!rules[0].constraint->distinct)
            local.push_back(rules[0]);
        else if (std::ssize(rules[0].values) < rules[0].wanted)
            return false;
    }
    if (!couldPack(rests, local)) return false;
    return rules.empty() || std::ranges::any_of(rules[0].values, [&](const cel::AttributeValue& value) {
               return couldMeet(rules[0].narrowed(rests, value), rules.subspan(1), local);
           });
}

/// Requests that must be served from one family count as one need, for one of the ways to serve them together.
bool Lookahead::couldPack(const std::vector<Rest>& rests, const std::vector<Rule>& local) {
    std::vector<Need> needs;
    std::vector<Rest> loose = rests;
    std::deque<std::vector<Debit>> bundles;
    Ledger ledger = m_ledger;
    for (const Rule& rule : local) {
        const auto isBound = [&rule](const Rest& rest) { return rule.binds(rest); };
        std::vector<Rest> bound;
        std::ranges::copy_if(loose, std::back_inserter(bound), isBound);
        Need need{1};
        bool isComplete = !bound.empty();
        for (std::size_t i = 0; i < rule.values.size() && isComplete; ++i) {
            const std::vector<Rest> narrowed = rule.narrowed(bound, rule.values[i]);
            const Bundler bundler(narrowed, ledger);
            m_effort += bundler.steps();
            isComplete = bundler.isComplete();
            for (const std::vector<Debit>& bundle : bundler.bundles())
                need.sources.push_back({rule.families[i], &bundles.emplace_back(bundle)});
        }
        if (!isComplete) continue;
        if (need.sources.empty()) return false;
        needs.push_back(std::move(need));
        std::erase_if(loose, isBound);
    }
    std::ranges::transform(loose, std::back_inserter(needs), needOf);
    return m_packer.couldPack(std::move(needs), m_ledger, m_effort);
}

} // namespace stowage::placement
