#include "engine/placement/devices/search.hpp"

#include "engine/placement/devices/forgetful_constraints.hpp"
#include "engine/placement/devices/lookahead.hpp"

#include <algorithm>
#include <limits>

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
        : m_problem(problem), m_prunes(prune && !problem.hasErrors), m_ledger(problem.ledger) {
        if (!ForgetfulConstraints::matterTo(problem)) return;
        m_forgetful.emplace(problem);
        m_prunes = false;
    }

    SearchResult run() {
        if ((m_prunes || (m_forgetful && !m_problem.hasErrors)) &&
            std::ranges::any_of(m_problem.requests, lacksCandidates))
            return {};
        if (m_prunes) m_mostEffort = kEffortBeforeLookingAhead;
        bool found = serve(0);
        if (!found && m_prunes && m_result.outcome == Outcome::GaveUp) {
            m_result = {};
            m_mostEffort = kMostEffort;
            m_looksAhead = true;
            found = couldFinish({}, 0) && serve(0);
        }
        if (found) m_result.outcome = Outcome::Found;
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
            // On its way to a device that it cannot have, `All` may break a constraint, and that is an error.
            const bool isTried = !option.hopeless || (option.beforeFirstGap > 0 && !option.constraints.empty());
            return !stopped() && isTried && inClaim + option.count <= api::kMostDevicesPerClaim &&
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
            if (option.hopeless && at >= static_cast<std::size_t>(option.beforeFirstGap)) break;
            if (++m_effort > m_mostEffort) m_result.outcome = Outcome::GaveUp;

            const Choice choice{&request, &option, &option.candidates[at]};
            if (!admits(choice)) {
                if (option.spec->all) break;
                continue;
            }
            if (m_looksAhead && !std::exchange(hasLookedAhead, true) &&
                !couldFinish({{restOf(request, option, at, wanted)}}, index + 1))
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
        if (choice.candidate->error.empty() && (m_forgetful ? m_forgetful->add(choice) : meetsConstraints(choice)))
            return true;
        if (!choice.candidate->error.empty())
            m_result = {Outcome::Error, m_result.choices, choice.candidate->error};
        else if (choice.option->spec->all)
            m_result = {
                Outcome::Error, m_result.choices,
                fmt::format(
                    "claim {}, request {}: cannot add device {} because a claim constraint would not be satisfied",
                    m_problem.claimName(static_cast<std::size_t>(choice.request->claim)),
                    choice.option->spec->ownName(), m_problem.deviceName(choice.candidate->device))};
        return false;
    }

    void take(const Choice& choice) {
        m_ledger.take(choice.candidate->debits);
        if (!isChosen(choice.candidate->device)) m_ledger.take(choice.candidate->firstShareDebits);
        m_result.choices.push_back(choice);
    }

    void giveBack() {
        const Candidate& candidate = *m_result.choices.back().candidate;
        if (m_forgetful) m_forgetful->remove(m_result.choices.back());
        m_result.choices.pop_back();
        m_ledger.giveBack(candidate.debits);
        if (!isChosen(candidate.device)) m_ledger.giveBack(candidate.firstShareDebits);
    }

    Rest restOf(const Request& request, const Option& option, std::size_t from, int count) {
        Rest rest{request.claim, &option, option.hopeless ? std::numeric_limits<int>::max() : count};
        for (const Candidate& candidate : std::span(option.candidates).subspan(from))
            if (isFree({&request, &option, &candidate}) && meetsConstraints({&request, &option, &candidate}))
                rest.candidates.push_back(&candidate);
        m_effort += std::ssize(option.candidates);
        return rest;
    }

    /// Whether the requests from `index` on could be served, along with what is left of the one before them.
    bool couldFinish(std::vector<std::vector<Rest>> rests, std::size_t index) {
        for (const Request& request : std::span(m_problem.requests).subspan(index)) {
            rests.emplace_back();
            for (const Option& option : request.options)
                rests.back().push_back(restOf(request, option, 0, option.count));
        }
        return m_lookahead.couldServe(rests);
    }

    const AllocationProblem& m_problem;
    bool m_prunes;
    Ledger m_ledger;
    std::optional<ForgetfulConstraints> m_forgetful;
    SearchResult m_result;
    std::int64_t m_effort = 0;
    std::int64_t m_mostEffort = kMostEffort;
    bool m_looksAhead = false;
    Lookahead m_lookahead{m_problem, m_ledger, m_effort, kMostEffort};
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
    if (prune && !problem.hasErrors && ForgetfulConstraints::matterTo(problem)) {
        // Such constraints allow no pruning. What fails even without distinctAttribute is found out with it.
        AllocationProblem relaxed = problem;
        for (Request& request : relaxed.requests)
            for (Option& option : request.options)
                std::erase_if(option.constraints, [](const api::DeviceConstraint* each) { return each->distinct; });
        if (Search(relaxed, true).run().outcome == Outcome::NoFit) return {};
    }
    return Search(problem, prune).run();
}

} // namespace stowage::placement
