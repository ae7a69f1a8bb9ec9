#pragma once

#include "views/session/session.hpp"

#include <QWidget>

class QComboBox;
class QMenu;
class QPushButton;

namespace stowage::views {

class ElidedLabel;

/// Offers the next step for what has been opened: a cluster for manifests that have no nodes, or a snapshot's review.
class OfferBar : public QWidget {
    Q_OBJECT

public:
    explicit OfferBar(Session& session);

    /// An entry for each of the stock clusters.
    void fillMenu(QMenu& menu);
    /// The review is on show, so it need not be offered.
    void noteReviewing(bool isReviewing);

Q_SIGNALS:
    void reviewWanted();

private:
    void look();
    void showOffer();
    void addCluster(const QString& name);

    Session& m_session;
    QString m_match;
    bool m_isSnapshot = false;
    bool m_isReviewing = false;
    bool m_wasReviewed = false;
    bool m_wasDismissed = false;
    ElidedLabel* m_text;
    QComboBox* m_clusters;
    QPushButton* m_accept;
};

} // namespace stowage::views
