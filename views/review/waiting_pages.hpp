#pragma once

#include "views/review/message_pair.hpp"
#include "views/session/session.hpp"

namespace stowage::views {

class ShareBar;

/// The causes, the workloads of the chosen one, and what was said of the chosen workload.
class WaitingPage : public QWidget {
public:
    explicit WaitingPage(Session& session);

    void setReview(ReviewPtr review);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void selectWork();
    /// Chooses the workload that is selected elsewhere, if it waits.
    void followSelection();
    void showCause();
    void showWork();
    const review::Cause* cause() const;
    const review::WaitingWork* work() const;

    Session& m_session;
    ReviewPtr m_review = std::make_shared<review::Review>();
    /// What is chosen, by what tells it again in the next review.
    std::string m_pattern;
    api::ObjectKey m_workload;
    bool m_isFresh = true; ///< It has just come into sight, and has yet to be matched with the selection.
    ShareBar* m_shares;
    RowList* m_causes = new RowList("Causes of waiting", "No waiting work to show");
    RowList* m_work = new RowList("Workloads that wait for the chosen cause", "");
    MessagePair* m_messages = new MessagePair;
};

/// Every recorded message, those that Stowage does not share first.
class MessagesPage : public QWidget {
public:
    explicit MessagesPage(Session& session);

    void setReview(ReviewPtr review);

private:
    void showRow(int row);

    ReviewPtr m_review = std::make_shared<review::Review>();
    RowList* m_list = new RowList("Recorded messages", "No recorded message to show");
    MessagePair* m_messages = new MessagePair;
};

} // namespace stowage::views
