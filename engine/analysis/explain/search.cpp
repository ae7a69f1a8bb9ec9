#include "engine/analysis/explain/live/instructions.hpp"
#include "engine/analysis/explain/node_fixes.hpp"
#include "engine/analysis/explain/remedies/remedies.hpp"
#include "engine/analysis/explain/rerun.hpp"
#include "engine/analysis/questions/what_if.hpp"
#include "engine/api/node_pool.hpp"
#include "engine/core/spoken.hpp"

#include <algorithm>
#include <limits>

#include <fmt/ranges.h>

namespace stowage::analysis {
namespace {

using simulation::Simulation;
using namespace std::chrono_literals;

// The budget is in work and not in seconds, so that the same input gives the same answer on any machine.
constexpr std::int64_t kMostWork = 1'500'000;
constexpr std::int64_t kMostStepsAhead = 30'000; ///< Beside as many as the run itself has taken.
constexpr int kFewestReruns = 4;
constexpr int kMostReruns = 300;
/// For following up one first step.
constexpr int kMostRerunsPerLead = 24;
constexpr std::size_t kMostFixes = 6;
constexpr int kMostOfOneKind = 2;
constexpr Duration kTimeToWork = 1h;

std::int64_t effortOf(const Simulation& run) {
    const cluster::Cluster& cluster = run.cluster();
    return run.steps() + static_cast<std::int64_t>(cluster.pods().size() + cluster.nodes().size() +
                                                   cluster.inventory().devices().size() / 4);
}

FixKind kindOf(const Proposal& steps) {
    return std::ranges::max_element(steps, {}, &Step::kind)->kind;
}

bool isLastResort(const Proposal& steps) {
    return std::ranges::any_of(steps,
                               [](const Step& step) { return step.kind >= FixKind::Lower && !step.keepsTheWork; });
}

/// What is merely miswritten comes first, then what is broken, then the ways round, and last a smaller job.
std::pair<int, FixKind> standingOf(const Proposal& steps) {
    const FixKind kind = kindOf(steps);
    if (isLastResort(steps)) return {3, kind};
    if (kind <= FixKind::Setting) return {0, kind};
    if (kind == FixKind::Lower) return {2, FixKind::Widen};
    return {kind < FixKind::Nodes && std::ranges::any_of(steps, &Step::mendsFault) ? 1 : 2, kind};
}

bool hasTopic(const Proposal& steps, const Step& step) {
    return std::ranges::count(steps, step.topic, &Step::topic) > 0;
}

bool includes(const Proposal& whole, const Proposal& part) {
    return std::ranges::all_of(part, [&whole](const Step& step) { return hasTopic(whole, step); });
}

bool overlap(const Proposal& one, const Proposal& other) {
    return std::ranges::any_of(other, [&one](const Step& step) { return hasTopic(one, step); });
}

bool areAlternatives(const Proposal& one, const Proposal& other) {
    return std::ranges::any_of(other, [&one](const Step& step) {
        return !step.rule.empty() && !hasTopic(one, step) && std::ranges::count(one, step.rule, &Step::rule) > 0;
    });
}

/// A step that is asked for again at least doubles, so that any amount is reached in few reruns.
Proposal merged(Proposal steps, const Proposal& more) {
    for (const Step& step : more) {
        const auto known = std::ranges::find(steps, step.topic, &Step::topic);
        if (known == steps.end())
            steps.push_back(step);
        else
            known->amount = std::min(known->most, known->amount + std::max(known->amount, step.amount));
    }
    return steps;
}

std::string identityOf(const Proposal& steps) {
    std::set<std::string> parts;
    for (const Step& step : steps) parts.insert(fmt::format("{} {}", step.topic, step.amount));
    return fmt::to_string(fmt::join(parts, "\n"));
}

/// What came of a rerun.
struct Trial {
    Proposal steps;
    std::optional<Fix> fix;
    bool outgrowsHardware = false; ///< It raises a quota above what there is.
    std::string symptom;           ///< Differs between two runs in which it waits for different reasons.
    std::vector<Proposal> next;    ///< Best first.
};

class Search {
public:
    Search(const Inquiry& inquiry, const Simulation& run)
        : m_inquiry(inquiry), m_run(run), m_input(inquiry.document, run.cluster()) {
        const cluster::Cluster& cluster = run.cluster();
        const cluster::Workload& root = cluster[findRoot(cluster, inquiry.key)];
        m_goal.root = root.object->key;
        m_goal.submitAt = root.object->timing.submitAt.value_or(Time{0});
        if (inquiry.key.kind == "Pod") m_goal.pod = {inquiry.key.ns, inquiry.key.name};
        m_isStuck = isStuck(assessIfFixable(cluster, inquiry.key)->why->waitingOn);
        m_mostSteps = 200'000 + 4 * run.steps();
        m_budget = inquiry.mostReruns > 0 ? inquiry.mostReruns
                                          : static_cast<int>(std::clamp<std::int64_t>(kMostWork / (1 + effortOf(run)),
                                                                                      kFewestReruns, kMostReruns));
        m_end = inquiry.at ? *inquiry.at + kTimeToWork : run.runInput().until;
        m_actAt = inquiry.at ? *inquiry.at + 1s
                             : std::max<Time>(root.submittedAt + 1s,
                                              std::min<Time>(presentOf(run, m_input) + 1s, deadline() - 1min));
        // Or it would act on a pod that had nothing wrong with it yet.
        if (m_isStuck) m_actAt = std::max<Time>(m_actAt, root.waitingSince + 1s);
        m_actAt = std::min(m_actAt, deadline());
    }

    FixSearch run() {
        lookAhead();
        Trial start;
        examine(start, m_run, m_input);
        m_planned = 2 * static_cast<int>(start.next.size());
        std::vector<const Trial*> leads;
        for (const Proposal& proposal : start.next)
            if (const Trial* trial = holdsAFix(proposal) ? nullptr : attempt(proposal, true))
                (trial->fix ? m_found : leads).push_back(trial);
        // More of the same is the likeliest to work, so it comes first. A share of the budget is kept for trimming.
        std::stable_partition(leads.begin(), leads.end(), [](const Trial* lead) {
            return std::ranges::any_of(lead->next, [lead](const Proposal& more) { return overlap(lead->steps, more); });
        });
        for (std::size_t i = 0; i < leads.size(); ++i) {
            const int share = std::max(2, (m_budget - m_result.reruns) / static_cast<int>(leads.size() - i + 1));
            int allowance = std::min(share, kMostRerunsPerLead);
            if (!followUp(*leads[i], start, allowance) && allowance < 0 && share < kMostRerunsPerLead / 2)
                m_result.budgetRanOut = true;
        }
        for (const Trial*& found : m_found) found = backedByHardware(trimmed(found));
        std::erase(m_found, nullptr);
        choose();
        if (m_input.isSnapshot() && !m_inquiry.at && deadline() < m_actAt + api::NodePool().provisionDelay)
            m_result.notes.push_back(fmt::format(
                "The run ends at {}, too soon for new nodes or a rollout. A later --until may show more fixes.",
                formatDuration(deadline())));
        if (m_lookedAheadFor)
            m_result.notes.push_back(
                fmt::format("Left alone, it does not start within {}, which is as far as the budget of work reached.",
                            spokenRound(*m_lookedAheadFor)));
        return std::move(m_result);
    }

private:
    Time deadline() const { return m_end.value_or(simulation::kLongestOpenRun); }

    bool keepGoing() {
        const double share =
            static_cast<double>(m_result.reruns) / std::min(m_budget, std::max(m_planned, m_result.reruns + 2));
        m_givenUp = m_givenUp || (m_inquiry.keepGoing &&
                                  !m_inquiry.keepGoing({m_result.reruns, static_cast<int>(m_found.size()), share}));
        return !m_givenUp;
    }

    Watch watch() {
        return {m_goal, m_mostSteps, [this] { return keepGoing(); }};
    }

    /// A fix has to do better than waiting.
    void lookAhead() {
        if (m_run.nextWake() == kNever) return;
        Simulation ahead = m_run;
        Watch patience = watch();
        patience.stopsWhenMet = true;
        patience.mostSteps = kMostStepsAhead + m_run.steps();
        if (!patience.run(ahead, m_run.now() + simulation::kLongestOpenRun) && !m_givenUp)
            m_lookedAheadFor = ahead.now() - m_run.now();
        m_result.startsByItself = patience.metSince;
        if (!m_inquiry.at) return;
        if (patience.metSince) m_end = std::clamp<Time>(*patience.metSince - 1ms, m_run.now(), *m_end);
        watch().run(m_unfixed.emplace(m_run), m_end);
    }

    void examine(Trial& trial, const Simulation& run, const Written& input) {
        const api::ObjectKey key = m_goal.keyIn(run.cluster());
        if (m_givenUp || !assessIfFixable(run.cluster(), key)) return;
        Situation situation(run, input, key, m_actAt, deadline());
        using namespace remedies;
        ofSettings(situation, m_inquiry.options);
        for (const auto remedy :
             {ofAdmission,       ofPodSpec,    ofVolumes,    ofClaims,  ofGangs,  ofKueueTopology, ofGangTopology,
              ofVolcanoTopology, ofNeighbours, ofKueue,      ofVolcano, ofKai,    ofHami,          ofAnyQueue,
              ofPreemption,      ofHolders,    ofNodeLabels, byMoving,  byRepair, byNodes})
            remedy(situation);
        trial.next = std::move(situation.proposals);
        std::ranges::stable_sort(trial.next, {}, standingOf);
        trial.symptom = fmt::format("{} {} {} {} {}", situation.progress, situation.why.plainly(),
                                    situation.why.message, situation.assessment.runningPods,
                                    situation.servers.empty() ? 0 : situation.servers.front().distance);
        if (trial.steps.empty()) m_result.notes = std::move(situation.notes);
    }

    /// Null if the steps change nothing, or make a document that is not valid, or the budget is spent.
    const Trial* attempt(const Proposal& steps, bool looksFurther) {
        const auto [known, isNew] = m_trials.try_emplace(identityOf(steps));
        if (!isNew) return known->second.steps.empty() ? nullptr : &known->second;
        Trial& trial = known->second;

        Draft draft(m_input);
        Proposal effective;
        std::vector<std::string> parts;
        for (const Step& step : steps) {
            if (!draft.endPart(step.apply(draft, step.amount))) continue;
            effective.push_back(step);
            parts.push_back(draft.parts().back().description);
        }
        if (effective.empty() || !keepGoing()) return nullptr;
        if (m_result.reruns >= m_budget || m_stepsTaken > kMostWork + 2 * m_budget * m_run.steps()) {
            m_result.budgetRanOut = true;
            return nullptr;
        }
        const cluster::Cluster& present = m_run.cluster();
        const Procedure procedure = procedureOf(draft, present, m_goal);
        Fix fix{kindOf(effective), fmt::to_string(fmt::join(parts, "; and ")),
                objectsOf(draft, procedure, present, m_actAt)};
        fix.description = capitalized(std::move(fix.description));
        fix.isLastResort = isLastResort(effective);
        const auto document = withFix(m_inquiry.document, fix.objects);
        if (!document) return nullptr;
        const auto runInput = simulation::makeRunInput(*document, m_inquiry.options);
        if (!runInput) return nullptr;

        Simulation rerun(*runInput);
        Watch proof = watch();
        const bool isWhole = proof.run(rerun, m_end);
        ++m_result.reruns;
        m_stepsTaken += rerun.steps();
        if (!isWhole) return nullptr;
        trial.steps = std::move(effective);
        if (proof.metSince && allRunAgain(trial.steps, rerun.cluster())) {
            trial.outgrowsHardware = !hasHardwareFor(rerun, draft.promised());
            fix.startsAt = *proof.metSince;
            weighFix(fix, m_goal, m_unfixed ? *m_unfixed : m_run, rerun);
            addUpheaval(fix.disturbs, procedure, draft, present);
            addInstructions(fix, draft, procedure, present);
            warnOfSickServers(fix, m_unfixed ? m_unfixed->cluster() : present, rerun.cluster());
            fix.diff = diffOf(draft, procedure);
            trial.fix = std::move(fix);
        } else if (looksFurther) {
            examine(trial, rerun, Written(*document, rerun.cluster()));
        }
        return &trial;
    }

    static bool allRunAgain(const Proposal& steps, const cluster::Cluster& cluster) {
        for (const Step& step : steps)
            for (const api::ObjectKey& key : step.moved)
                if (!Goal{key, key.kind == "Pod" ? std::optional(api::NamespacedName{key.ns, key.name}) : std::nullopt}
                         .isMet(cluster))
                    return false;
        return true;
    }

    bool holdsAFix(const Proposal& steps) const {
        return std::ranges::any_of(m_found, [&steps](const Trial* found) { return includes(steps, found->steps); });
    }

    /// Goes on from steps that were not enough: first to the blocker that they uncovered, then to more of the same.
    bool followUp(const Trial& trial, const Trial& before, int& allowance) {
        enum Rank : std::uint8_t { kUncovered, kMore, kKnown };
        const auto rankOf = [&](const Proposal* proposal) {
            if (overlap(trial.steps, *proposal)) return kMore;
            const auto has = [proposal](const Proposal& earlier) { return includes(earlier, *proposal); };
            return std::ranges::any_of(before.next, has) || kindOf(*proposal) == FixKind::Shrink ? kKnown : kUncovered;
        };
        std::vector<const Proposal*> order;
        for (const Proposal& proposal : trial.next) {
            // Where nodes are added anyway, one more is simpler than that and a move.
            const bool isFussy = kindOf(proposal) == FixKind::Move && kindOf(trial.steps) == FixKind::Nodes;
            if (!isFussy && !areAlternatives(trial.steps, proposal) &&
                (trial.symptom != before.symptom || rankOf(&proposal) == kMore))
                order.push_back(&proposal);
        }
        std::ranges::stable_sort(order, {}, rankOf);
        for (const Proposal* proposal : order) {
            const Proposal steps = merged(trial.steps, *proposal);
            if (holdsAFix(steps) || m_trials.contains(identityOf(steps))) continue;
            if (allowance-- <= 0) return false;
            const Trial* further = attempt(steps, true);
            if (further && further->fix) m_found.push_back(further);
            if (further && (further->fix || followUp(*further, trial, allowance))) return true;
        }
        return false;
    }

    /// Without the steps that it can do without, and with each amount as low as will work.
    const Trial* trimmed(const Trial* best) {
        const auto adopt = [&](const Proposal& steps) {
            const Trial* trial = attempt(steps, false);
            const bool works = trial && trial->fix && trial->outgrowsHardware <= best->outgrowsHardware;
            if (works) best = trial;
            return works;
        };
        for (const Step& step : Proposal(best->steps)) {
            // Without its first step, a stuck pod would run only by the luck of having been placed elsewhere.
            if (m_isStuck && step.topic == best->steps.front().topic) continue;
            // It may well run on a sick server, until that fails it.
            if (step.topic == remedies::kCure && std::ranges::count(best->steps, FixKind::Correct, &Step::kind) > 0)
                continue;
            Proposal rest = best->steps;
            if (std::erase_if(rest, [&step](const Step& each) { return each.topic == step.topic; }) > 0) adopt(rest);
        }
        for (const Step& step : Proposal(best->steps)) {
            // The guess is usually right, which one rerun shows.
            for (int fails = 0, works = step.amount, tried = works - 1; tried > fails; tried = (fails + works) / 2) {
                Proposal steps = best->steps;
                for (Step& each : steps)
                    if (each.topic == step.topic) each.amount = tried;
                (adopt(steps) ? works : fails) = tried;
            }
        }
        return best;
    }

    /// With the nodes that its quota promises, if it needs any. Null if they cannot be had.
    const Trial* backedByHardware(const Trial* found) {
        constexpr int kMostDoublings = 4;
        if (!found->outgrowsHardware) return found;
        Situation situation(m_run, m_input, m_goal.keyIn(m_run.cluster()), m_actAt, deadline());
        situation.needsHardware = true;
        remedies::byNodes(situation);
        for (const Proposal& nodes : situation.proposals) {
            const Trial* trial = found;
            for (int i = 0; i < kMostDoublings && trial && trial->fix; ++i)
                if (trial = attempt(merged(trial->steps, nodes), false);
                    trial && trial->fix && !trial->outgrowsHardware)
                    return trimmed(trial);
        }
        return nullptr;
    }

    void choose() {
        std::ranges::stable_sort(m_found, {}, [](const Trial* trial) {
            const Fix& fix = *trial->fix;
            const bool isUnpriced = fix.addedNodes > 0 && fix.addedCostPerHour == 0;
            return std::tuple(standingOf(trial->steps), fix.disturbs.size(), isUnpriced, fix.addedCostPerHour,
                              fix.addedNodes, trial->steps.size());
        });
        std::vector<Fix>& fixes = m_result.fixes;
        for (const Trial* trial : m_found) {
            const auto isSmaller = [trial](const Trial* other) {
                const Fix &own = *trial->fix, &rival = *other->fix;
                const bool isNoWorse = rival.kind == own.kind && rival.addedNodes <= own.addedNodes &&
                                       rival.addedCostPerHour <= own.addedCostPerHour &&
                                       rival.disturbs.size() <= own.disturbs.size();
                return other->steps.size() < trial->steps.size() && (isNoWorse || includes(trial->steps, other->steps));
            };
            if (fixes.size() < kMostFixes && std::ranges::none_of(m_found, isSmaller) &&
                std::ranges::count(fixes, trial->fix->objects, &Fix::objects) == 0 &&
                std::ranges::count(fixes, trial->fix->kind, &Fix::kind) < kMostOfOneKind)
                fixes.push_back(*trial->fix);
        }
    }

    const Inquiry& m_inquiry;
    const Simulation& m_run;
    const Written m_input;
    Goal m_goal;
    bool m_isStuck = false;
    std::optional<Time> m_end;
    Time m_actAt{0};
    std::optional<Duration> m_lookedAheadFor; ///< Set if the look ahead was cut short.
    std::optional<Simulation> m_unfixed;      ///< The run at `m_end`, where that is later than `m_run`.

    int m_budget = 0;
    int m_planned = 0;
    std::int64_t m_mostSteps = 0; ///< Of one rerun. A fix can set off a loop that never settles.
    std::int64_t m_stepsTaken = 0;
    bool m_givenUp = false;

    std::map<std::string, Trial> m_trials;
    std::vector<const Trial*> m_found;
    FixSearch m_result;
};

} // namespace

FixSearch findFixes(const Inquiry& inquiry, const Simulation& run) {
    if (inquiry.key.kind == "Node") return findNodeFixes(inquiry, run);
    return assessIfFixable(run.cluster(), inquiry.key) ? Search(inquiry, run).run() : FixSearch();
}

FixSearch findFixes(const Inquiry& inquiry) {
    const auto runInput = simulation::makeRunInput(inquiry.document, inquiry.options);
    if (!runInput) return {};
    Simulation run(*runInput);
    Watch watch{.mostSteps = std::numeric_limits<std::int64_t>::max() / 2,
                .keepGoing = [&inquiry] { return !inquiry.keepGoing || inquiry.keepGoing({}); }};
    return watch.run(run, inquiry.at ? inquiry.at : (*runInput)->until) ? findFixes(inquiry, run) : FixSearch();
}

} // namespace stowage::analysis
