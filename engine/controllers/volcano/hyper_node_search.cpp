// The part of a JobTrial that dry-runs the job, and each of its subjobs, in every HyperNode of a tier.

#include "engine/controllers/volcano/job_trial.hpp"

namespace stowage::controllers::volcano {
namespace {

auto rankOf(const State& state, const SubJob& subJob) {
    std::array<std::int64_t, 2> byPlugins{};
    auto* key = byPlugins.begin();
    for (const api::VolcanoConfig::Entry& entry : state.policy.voters(Hook::SubJobOrder))
        if (key != byPlugins.end())
            *key++ = entry.plugin == Plugin::Priority ? -std::int64_t{subJob.priority}
                                                      : std::int64_t{subJob.tally.ready(false) >= subJob.least};
    return std::tuple(byPlugins, subJob.index, subJob.id);
}

/// The subjobs that the job lacks to reach each policy's `minSubGroups`.
std::vector<bool> requiredSubJobs(const State& state, const Job& job) {
    std::vector<int> lacking, unready;
    for (const api::SubGroupPolicy& policy : job.spec->subGroups) lacking.push_back(policy.minGroups);
    for (int index = 0; index < std::ssize(job.subJobs); ++index) {
        const SubJob& subJob = job.subJobs[index];
        if (subJob.policy < 0) continue;
        if (isReady(state, job, subJob))
            --lacking[subJob.policy];
        else
            unready.push_back(index);
    }
    std::ranges::sort(unready, {}, [&](int index) { return rankOf(state, job.subJobs[index]); });
    std::vector<bool> isRequired(job.subJobs.size());
    for (const int index : unready) isRequired[index] = lacking[job.subJobs[index].policy]-- > 0;
    return isRequired;
}

std::vector<int> anchorsOf(const Job& job) {
    std::vector<int> anchors;
    for (const SubJob& subJob : job.subJobs) anchors.push_back(subJob.anchor);
    return anchors;
}

void setAnchors(Job& job, const std::vector<int>& anchors) {
    for (std::size_t i = 0; i < anchors.size(); ++i) job.subJobs[i].anchor = anchors[i];
}

} // namespace

bool JobTrial::searchForJob(Statement& statement) {
    const TopologyRules rules(m_state, m_session.world.cluster, m_job);
    for (const std::vector<int>& tier : rules.forJob()) {
        std::optional<DryRun> best;
        for (const int branch : tier)
            if (std::optional<DryRun> outcome = tryJobIn(rules, branch);
                outcome && (!best || outcome->score > best->score))
                best = std::move(outcome);
        if (!best) continue;
        statement.replay(best->steps);
        m_sheets = std::move(best->sheets);
        if (isReady(m_state, m_job) && !m_notes) {
            setAnchors(m_job, best->anchors);
            m_job.anchor = m_state.fabric->tree.commonAncestor(m_job.anchor, best->branch);
        }
        return true;
    }
    if (m_notes) m_notes->topologyLimit = rules.limit();
    return false;
}

std::optional<JobTrial::DryRun> JobTrial::tryJobIn(const TopologyRules& rules, int branch) {
    DryRun outcome{branch, rules.preferenceFor(branch), {}, m_sheets};
    const std::vector<int> formerAnchors = anchorsOf(m_job);
    const std::vector<bool> isRequired = requiredSubJobs(m_state, m_job);
    for (const SubJob& subJob : m_job.subJobs) forgetFailures(subJob);
    Statement dryRun(m_session);
    for (int subJob = 0; (subJob = nextSubJob(outcome.sheets, isRequired)) >= 0;) {
        const std::optional<double> score = searchForSubJob(rules, subJob, outcome.sheets[subJob], branch, dryRun);
        outcome.sheets[subJob].isDone = !score;
        outcome.score += score.value_or(0);
        if (score && isReady(m_state, m_job)) break;
    }
    outcome.steps = dryRun.steps();
    outcome.anchors = anchorsOf(m_job);
    setAnchors(m_job, formerAnchors);
    const bool hasSucceeded =
        !outcome.steps.empty() && (isReady(m_state, m_job) || isPipelined(m_state, m_session.world.now, m_job));
    return hasSucceeded ? std::optional(std::move(outcome)) : std::nullopt;
}

int JobTrial::nextSubJob(std::vector<SubJobProgress>& sheets, const std::vector<bool>& isRequired) {
    const auto keyOf = [&](int index) { return std::pair(!isRequired[index], rankOf(m_state, m_job.subJobs[index])); };
    int best = -1;
    for (int index = 0; index < std::ssize(sheets); ++index)
        if (nextTask(index, sheets[index]) && (best < 0 || keyOf(index) < keyOf(best))) best = index;
    return best;
}

std::optional<double> JobTrial::searchForSubJob(const TopologyRules& rules, int index, SubJobProgress& sheet,
                                                int within, Statement& statement) {
    SubJob& subJob = m_job.subJobs[index];
    for (const std::vector<int>& tier : rules.forSubJob(subJob, within)) {
        std::vector<int> branches;
        std::vector<std::pair<std::vector<Statement::Step>, SubJobProgress>> outcomes;
        for (const int branch : tier) {
            SubJobProgress own{sheet.next};
            forgetFailures(subJob);
            Statement dryRun(m_session);
            if (!placeTasks(index, own, branch, dryRun) || dryRun.steps().empty()) continue;
            branches.push_back(branch);
            outcomes.emplace_back(dryRun.steps(), std::move(own));
        }
        if (branches.empty()) continue;
        const std::vector<double> scores = rules.score(subJob, branches);
        const auto best = std::ranges::max_element(scores) - scores.begin();
        statement.replay(outcomes[best].first);
        sheet = outcomes[best].second;
        subJob.anchor = m_state.fabric->tree.commonAncestor(subJob.anchor, branches[best]);
        return scores[best];
    }
    return std::nullopt;
}

} // namespace stowage::controllers::volcano
