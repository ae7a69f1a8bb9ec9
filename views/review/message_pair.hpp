#pragma once

#include "views/review/review_rows.hpp"

#include <QWidget>

class QLabel;
class QTextEdit;

namespace stowage::views {

/// What the cluster recorded, beside what Stowage says. Words that only one of them has are marked.
class MessagePair : public QWidget {
public:
    MessagePair();

    /// Null clears it.
    void setMessages(const review::Messages* messages);

protected:
    void changeEvent(QEvent* event) override;

private:
    void markDifferences();

    QTextEdit* m_recorded;
    QTextEdit* m_own;
    QLabel* m_verdict;
    bool m_hasBoth = false;
};

} // namespace stowage::views
