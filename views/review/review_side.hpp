#pragma once

#include "views/review/review_rows.hpp"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;

namespace stowage::views {

class ElidedLabel;

/// The left side of the Review view: what the snapshot is, its totals, and the filter.
class ReviewSide : public QWidget {
    Q_OBJECT

public:
    ReviewSide();

    void setReview(const review::Review& review);
    /// While its text has a fault, the last one that had none.
    const review::Filter& filter() const { return m_filter; }
    void clearFilter();

Q_SIGNALS:
    void filterChanged();

private:
    struct Total {
        QLabel* value;
        ElidedLabel* note;
    };

    Total addTotal(const QString& caption);
    void readFilter();

    ElidedLabel* m_context;
    ElidedLabel* m_takenAt;
    ElidedLabel* m_gaps;
    Total m_pending{}, m_blocked{}, m_agreeing{}, m_odd{};
    QLineEdit* m_text;
    QComboBox* m_tenant;
    QComboBox* m_state;
    QLabel* m_help;
    std::vector<Name> m_tenants;
    review::Filter m_filter;
};

} // namespace stowage::views
