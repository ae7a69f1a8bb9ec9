#pragma once

#include "engine/analysis/review/node_pools.hpp"
#include "views/review/review_rows.hpp"
#include "views/session/session.hpp"

class QComboBox;
class QPushButton;

namespace stowage::views {

/// The pools that the nodes' labels give, and which labels those are.
class PoolsPage : public QWidget {
public:
    explicit PoolsPage(Session& session);

    void setReview(ReviewPtr review);
    /// Makes a NodePool of the chosen pool, and opens its form.
    void makeNodePool(review::PoolUse use);
    void focusLabels();

private:
    QWidget* makePickers();
    void showLabels(const review::Review& before);
    const review::PoolFacts* chosen() const;
    void showChosen();

    Session& m_session;
    ReviewPtr m_review = std::make_shared<review::Review>();
    RowList* m_list = new RowList("Pools", "There are no nodes");
    std::array<QComboBox*, review::kRoleFields.size()> m_pickers{};
    QPushButton* m_extend;
    QPushButton* m_replace;
};

} // namespace stowage::views
