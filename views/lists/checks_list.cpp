#include "views/lists/checks_list.hpp"

#include "engine/manifest/decode/expectations.hpp"
#include "engine/simulation/run_input.hpp"
#include "views/theme/text.hpp"

#include <algorithm>

namespace stowage::views {
namespace {

using analysis::Outcome;

Row rowOf(const Outcome& outcome) {
    const std::string& title = outcome.expectation.title;
    return {qstr(title.empty() ? outcome.expected : title),
            dotted({"Found " + outcome.found, title.empty() ? "" : "expected: " + outcome.expected, outcome.why}),
            outcome.holds ? "Holds" : "Fails", outcome.holds ? Tone::Good : Tone::Bad, qstr(spokenRound(outcome.at))};
}

} // namespace

ChecksList::ChecksList(Session& session, QTabWidget& tabs)
    : RowList("Expectations", "Checking the expectations…"), m_session(session), m_tabs(tabs) {
    tabs.setTabVisible(tabs.addTab(this, "Checks"), false);
    connect(&session, &Session::documentChanged, this, &ChecksList::readExpectations);
    connect(this, &RowList::chosen, this, [this](int row) { goTo(m_outcomes[row]); });
}

void ChecksList::readExpectations() {
    showOutcomes({});
    manifest::Document alone;
    if (const manifest::ManifestPtr scenario = m_session.document().scenarioManifest()) alone.put({scenario});
    const auto work = [this, alone](const RunningJob&) -> JobQueue::Reply {
        return [this, expectations = manifest::expectationsOf(alone)] { check(expectations); };
    };
    m_jobs.post(work, this);
}

void ChecksList::check(std::vector<api::Expectation> expectations) {
    m_tabs.setTabVisible(m_tabs.indexOf(this), !expectations.empty());
    if (expectations.empty()) return;
    const auto work = [this, expectations = std::move(expectations),
                       document = m_session.document()](const RunningJob& job) -> JobQueue::Reply {
        const auto runInput = simulation::makeRunInput(document, {});
        if (!runInput) return {};
        return [this, outcomes = analysis::runAndCheck(document, *runInput, expectations, [&job] {
                          return !job.isCancelled();
                      })] { showOutcomes(outcomes); };
    };
    m_jobs.post(work, this);
}

void ChecksList::showOutcomes(std::vector<Outcome> outcomes) {
    m_outcomes = std::move(outcomes);
    std::ranges::stable_sort(m_outcomes, {}, &Outcome::holds);
    setRows(m_outcomes.size(), [shown = m_outcomes](int row) { return rowOf(shown[row]); });
    const int tab = m_tabs.indexOf(this), failed = analysis::countFailed(m_outcomes);
    m_tabs.setTabText(tab, m_outcomes.empty() ? "Checks …" : failed == 0 ? "Checks ✓" : "Checks ✗");
    m_tabs.setTabToolTip(tab, m_outcomes.empty() ? "" : qstr(analysis::summarise(m_outcomes)));
}

void ChecksList::goTo(const Outcome& outcome) {
    const api::Expectation& expectation = outcome.expectation;
    m_session.seek(outcome.at);
    if (expectation.scope == api::Expectation::Scope::Pool)
        m_session.reveal(Selection::ofPool(expectation.subject.name));
    if (expectation.scope != api::Expectation::Scope::Workload) return;
    if (const auto subject = parseSelection(*m_session.frame(), m_session.document(), toString(expectation.subject)))
        m_session.reveal(*subject);
}

} // namespace stowage::views
