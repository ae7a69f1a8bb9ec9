#pragma once

#include "engine/analysis/figures/expectations.hpp"
#include "views/lists/row_list.hpp"
#include "views/session/session.hpp"

#include <QTabWidget>

namespace stowage::views {

/// Whether the Scenario's expectations hold, worked out again after each edit. It adds itself to `tabs`, and is hidden
/// while there are none.
class ChecksList : public RowList {
public:
    ChecksList(Session& session, QTabWidget& tabs);

    /// Those that fail first.
    const std::vector<analysis::Outcome>& outcomes() const { return m_outcomes; }
    bool idle() const { return m_jobs.idle(); }

private:
    void readExpectations();
    void check(std::vector<api::Expectation> expectations);
    void showOutcomes(std::vector<analysis::Outcome> outcomes);
    void goTo(const analysis::Outcome& outcome);

    Session& m_session;
    QTabWidget& m_tabs;
    std::vector<analysis::Outcome> m_outcomes;
    /// Its own, since a check runs to the end, and the canvas must not wait for that.
    JobQueue m_jobs;
};

} // namespace stowage::views
