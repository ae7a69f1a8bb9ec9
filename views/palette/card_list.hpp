#pragma once

#include "views/palette/cards.hpp"

#include <QListWidget>

namespace stowage::views {

/// Cards to drag onto the canvas. Enter or a double-click adds one without saying where.
class CardList : public QListWidget {
public:
    CardList(Session& session, const QString& name);

    void setCards(std::vector<Card> cards);
    QSize sizeHint() const override;

protected:
    void startDrag(Qt::DropActions actions) override;

private:
    std::vector<Card> m_cards;
};

} // namespace stowage::views
