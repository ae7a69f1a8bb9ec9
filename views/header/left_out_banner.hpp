#pragma once

#include "views/session/session.hpp"

#include <QWidget>

class QPlainTextEdit;
class QPushButton;

namespace stowage::views {

class ElidedLabel;

/// Says above every view that the run does not cover all of the work, for as long as that is so.
class LeftOutBanner : public QWidget {
public:
    explicit LeftOutBanner(Session& session);

    const Notices& leftOut() const { return m_leftOut; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void look();
    void showNotices(const Notices& leftOut);

    Session& m_session;
    Notices m_leftOut;
    ElidedLabel* m_first;
    QPushButton* m_more;
    QPlainTextEdit* m_all;
};

} // namespace stowage::views
