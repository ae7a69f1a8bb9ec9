#include "engine/placement/devices/search.hpp"

#include <algorithm>

namespace stowage::placement {
namespace {

using Candidate = AllocationProblem::Candidate;
using Option = AllocationProblem::Option;
using Request = AllocationProblem::Request;
using Outcome = SearchResult::Outcome;

// Most searches end within a few steps, and looking ahead would cost them more than it saves.
constexpr std::int64_t kEffortBeforeLookingAhead = 500;
// Under a second of work. Upstream stops after ten seconds of its own.
constexpr std::int64_t kMostEffort = 20'000'000;

bool hasValue(const api::Device& device, cel::QualifiedName attribute, const cel::AttributeValue& value) {
    const cel::Attribute* found = device.attribute(attribute);
    return found && std::ranges::find(found->values, value) != found->values.end();
}

class Search {
public:
    Search(const AllocationProblem& problem, bool prune)
        // A branch with no answer may still hold an error that upstream would run into.
        : m_problem(problem), m_prunes(prune && !problem.hasErrors), m_ledger(problem.ledger) {}

    SearchResult run() {
        if (m_prunes && std::ranges::any_of(m_problem.requests, lacksCandidates)) return {};
        if (serve(0)) m_result.outcome = Outcome::Found;
        return std::move(m_result);
    }

private:
    static bool lacksCandidates(const Request& request) {
        return std::ranges::all_of(request.options, &Option::isShort);
    }

    bool stopped() const { return m_result.outcome != Outcome::NoFit; }
    const api::Device& specOf(const Candidate& candidate) const { return *m_problem.offers[candidate.device]->spec; }

    bool serve(std::size_t index) {
        if (index == m_problem.requests.size()) return true;
        const Request& request = m_problem.requests[index];
        const auto inClaim =
            std::ranges::count(m_result.choices, request.claim, [](const Choice& c) { return c.request->claim; });
        return std::ranges::any_of(request.options, [&](const Option& option) {
            return !stopped() && !option.hopeless && inClaim + option.count <= api::kMostDevicesPerClaim &&
                   choose(index, option, 0, option.count);
        });
    }

    /// Chooses `wanted` more devices for an option, from its candidates at `from` and after.
    bool choose(std::size_t index, const Option& option, std::size_t from, int wanted) {
        if (wanted == 0) return serve(index + 1);
        const Request& request = m_problem.requests[index];
        bool hasLookedAhead = false;
        for (std::size_t at = from; at < option.candidates.size() && !stopped(); ++at) {
            if (m_prunes && option.candidates.size() - at < static_cast<std::size_t>(wanted)) break;
            if (++m_effort > kMostEffort) m_result.outcome = Outcome::GaveUp;

            const Choice choice{&request, &option, &option.candidates[at]};
            if (!admits(choice)) {
                if (option.spec->all) break;
                continue;
            }
            if (m_prunes && m_effort > kEffortBeforeLookingAhead && !std::exchange(hasLookedAhead, true) &&
                !couldFinish(index, option, at, wanted))
                break;
            take(choice);
            if (choose(index, option, at + 1, wanted - 1)) return true;
            giveBack();
            if (option.spec->all) break;
        }
        return false;
    }

    bool isChosen(int device) const {
        return std::ranges::any_of(m_result.choices,
                                   [device](const Choice& c) { return c.candidate->device == device; });
    }

    bool isFree(const Choice& choice) const {
        const Candidate& candidate = *choice.candidate;
        if (!m_ledger.covers(candidate.debits)) return false;
        if (candidate.shared)
            return candidate.firstShareDebits.empty() || isChosen(candidate.device) ||
                   m_ledger.covers(candidate.firstShareDebits);
        // Admin access leaves a device free for others, but no claim gets one twice.
        return std::ranges::none_of(m_result.choices, [&](const Choice& other) {
            return other.candidate->device == candidate.device && other.request->claim == choice.request->claim;
        });
    }

    std::vector<const api::Device*> chosenUnder(const api::DeviceConstraint* constraint, int claim) const {
        std::vector<const api::Device*> devices;
        for (const Choice& choice : m_result.choices)
            if (choice.request->claim == claim && std::ranges::count(choice.option->constraints, constraint) > 0)
                devices.push_back(&specOf(*choice.candidate));
        return devices;
    }

    bool meetsConstraints(const Choice& choice) const {
        return std::ranges::all_of(choice.option->constraints, [&](const api::DeviceConstraint* constraint) {
            return meetsConstraint(*constraint, specOf(*choice.candidate),
                                   chosenUnder(constraint, choice.request->claim));
        });
    }

    bool admits(const Choice& choice) {
        if (!isFree(choice)) return false;
        if (choice.candidate->error.empty() && meetsConstraints(choice)) return true;
        if (!choice.candidate->error.empty())
            m_result = {Outcome::Error, m_result.choices, choice.candidate->error};
        else if (choice.option->spec->all)
            m_result = {
                Outcome::Error, m_result.choices,
                fmt::format(
                    "claim {}, request {}: cannot add device {} because a claim constraint would not be satisfied",
                    m_problem.claimNames[choice.request->claim], choice.option->spec->name,
                    m_problem.deviceName(choice.candidate->device))};
        return false;
    }

    void take(const Choice& choice) {
        m_ledger.take(choice.candidate->debits);
        if (!isChosen(choice.candidate->device)) m_ledger.take(choice.candidate->firstShareDebits);
        m_result.choices.push_back(choice);
    }

    void giveBack() {
        const Candidate& candidate = *m_result.choices.back().candidate;
        m_result.choices.pop_back();
        m_ledger.giveBack(candidate.debits);
        if (!isChosen(candidate.device)) m_ledger.giveBack(candidate.firstShareDebits);
    }

    /// What is still to be chosen, with the candidates that could still be.
    struct Rest {
        const Request* request;
        const Option* option;
        int count;
        std::vector<const Candidate*> candidates;
    };

    Rest restOf(const Request& request, const Option& option, std::size_t from, int count) {
        Rest rest{&request, &option, option.hopeless ? api::kMostDevicesPerClaim + 1 : count};
        for (const Candidate& candidate : std::span(option.candidates).subspan(from))
            if (isFree({&request, &option, &candidate}) && meetsConstraints({&request, &option, &candidate}))
                rest.candidates.push_back(&candidate);
        m_effort += std::ssize(option.candidates);
        return rest;
    }

    bool couldFinish(std::size_t index, const Option& option, std::size_t from, int wanted) {
        std::vector<Rest> rests{restOf(m_problem.requests[index], option, from, wanted)};
        std::vector<const Request*> undecided;
        for (const Request& later : std::span(m_problem.requests).subspan(index + 1)) {
            if (later.options.size() == 1)
                rests.push_back(restOf(later, later.options[0], 0, later.options[0].count));
            else
                undecided.push_back(&later);
        }
        return couldServe(rests) && std::ranges::all_of(undecided, [&](const Request* request) {
                   return std::ranges::any_of(request->options, [&](const Option& alternative) {
                       std::vector<Rest> with = rests;
                       with.push_back(restOf(*request, alternative, 0, alternative.count));
                       return couldServe(with);
                   });
               });
    }

    /// Holds the rest to each constraint in turn, which is weaker than holding it to all at once, and so safe.
    bool couldServe(const std::vector<Rest>& rests) {
        if (!couldPackWhere(rests, [](const Rest&, const Candidate&) { return true; })) return false;
        std::set<std::pair<int, const api::DeviceConstraint*>> seen;
        for (const Rest& rest : rests)
            for (const api::DeviceConstraint* constraint : rest.option->constraints)
                if (seen.emplace(rest.request->claim, constraint).second &&
                    !couldMeet(rests, *constraint, rest.request->claim))
                    return false;
        return true;
    }

    bool couldMeet(const std::vector<Rest>& rests, const api::DeviceConstraint& constraint, int claim) {
        const auto isBound = [&](const Rest& rest) {
            return rest.request->claim == claim && std::ranges::count(rest.option->constraints, &constraint) > 0;
        };
        std::vector<cel::AttributeValue> values;
        int wanted = 0;
        for (const Rest& rest : rests) {
            if (!isBound(rest)) continue;
            wanted += rest.count;
            for (const Candidate* candidate : rest.candidates)
                for (const cel::AttributeValue& value : specOf(*candidate).attribute(constraint.attribute)->values)
                    if (std::ranges::count(values, value) == 0) values.push_back(value);
        }
        if (constraint.distinct) return std::ssize(values) >= wanted;
        return std::ranges::any_of(values, [&](const cel::AttributeValue& value) {
            return couldPackWhere(rests, [&](const Rest& rest, const Candidate& candidate) {
                return !isBound(rest) || hasValue(specOf(candidate), constraint.attribute, value);
            });
        });
    }

    bool couldPackWhere(const std::vector<Rest>& rests,
                        const std::function<bool(const Rest&, const Candidate&)>& keep) {
        std::vector<Need> needs;
        for (const Rest& rest : rests) {
            Need& need = needs.emplace_back(Need{rest.count});
            for (const Candidate* candidate : rest.candidates)
                if (keep(rest, *candidate)) need.sources.push_back({candidate->family, &candidate->debits});
            if (std::ssize(need.sources) < need.count) return false;
        }
        return couldPack(std::move(needs), m_ledger, m_effort);
    }

    const AllocationProblem& m_problem;
    bool m_prunes;
    Ledger m_ledger;
    SearchResult m_result;
    std::int64_t m_effort = 0;
};

} // namespace

bool meetsConstraint(const api::DeviceConstraint& constraint, const api::Device& device,
                     std::span<const api::Device* const> chosen) {
    const cel::Attribute* attribute = device.attribute(constraint.attribute);
    if (!attribute) return false;
    const auto holders = [&](const cel::AttributeValue& value) {
        return std::ranges::count_if(
            chosen, [&](const api::Device* other) { return hasValue(*other, constraint.attribute, value); });
    };
    if (constraint.distinct)
        return std::ranges::all_of(attribute->values, [&](const auto& value) { return holders(value) == 0; });
    return std::ranges::any_of(attribute->values,
                               [&](const auto& value) { return holders(value) == std::ssize(chosen); });
}

SearchResult searchDevices(const AllocationProblem& problem, bool prune) {
    return Search(problem, prune).run();
}

} // namespace stowage::placement
