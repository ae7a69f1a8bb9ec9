#include "views/palette/card_list.hpp"

#include "views/theme/paint.hpp"
#include "views/theme/text.hpp"

#include <QDrag>
#include <QHoverEvent>
#include <QListWidgetItem>
#include <QPixmap>
#include <QStyle>
#include <QStyledItemDelegate>

namespace stowage::views {
namespace {

constexpr int kCardPitch = 50;

/// A square for each of a workload's first pods; a stack of servers for a machine.
void paintGlyph(QPainter& painter, QPointF centre, int pods) {
    for (int row = 0; row < 3 && pods == 0; ++row)
        paintBox(painter, {centre + QPointF(-9, row * 7 - 10), QSizeF(18, 5)}, theme().muted, {}, 1.5);
    const int squares = std::min(pods, 4);
    const QPointF corner = centre - QPointF(squares > 1 ? 9 : 4, squares > 2 ? 9 : 4);
    for (int i = 0; i < squares; ++i)
        paintBox(painter, {corner + QPointF(i % 2 * 10, i < 2 ? 0 : 10), QSizeF(8, 8)}, theme().muted, {}, 1.5);
}

void paintCard(QPainter& painter, const QRectF& rect, const Card& card, const QColor& border) {
    paintBox(painter, rect, theme().panel, border);
    paintGlyph(painter, {rect.left() + 20, rect.center().y()}, card.pods);
    const QRectF line(rect.left() + 39, rect.top() + 5, rect.width() - 44, 18);
    paintText(painter, line, card.title, {13, true});
    paintText(painter, line.translated(0, 17), card.detail, {11, false, theme().muted});
}

class CardDelegate : public QStyledItemDelegate {
public:
    CardDelegate(QObject* parent, const std::vector<Card>& cards) : QStyledItemDelegate(parent), m_cards(cards) {}

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override { return {120, kCardPitch}; }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const bool lit = option.state & (QStyle::State_HasFocus | QStyle::State_MouseOver);
        paintCard(*painter, option.rect.adjusted(12, 0, -12, -5), m_cards[index.row()],
                  lit ? theme().accent : theme().border);
    }

private:
    const std::vector<Card>& m_cards;
};

} // namespace

CardList::CardList(Session& session, const QString& name) {
    setAccessibleName(name);
    setProperty("bare", true);
    setItemDelegate(new CardDelegate(this, m_cards));
    setDragDropMode(DragOnly);
    setVerticalScrollMode(ScrollPerPixel);
    viewport()->setAttribute(Qt::WA_Hover);
    viewport()->setCursor(Qt::OpenHandCursor);
    connect(this, &QListWidget::activated, this,
            [this, &session](const QModelIndex& index) { applyManifests(session, m_cards[index.row()].source); });
}

void CardList::setCards(std::vector<Card> cards) {
    if (std::ranges::equal(cards, m_cards, {}, &Card::title, &Card::title)) {
        m_cards = std::move(cards);
        return viewport()->update();
    }
    clear();
    m_cards = std::move(cards);
    for (const Card& card : m_cards) {
        auto* item = new QListWidgetItem(card.title + ": " + card.detail, this);
        item->setToolTip(plainTip(item->text() + '\n' + card.tip));
    }
}

QSize CardList::sizeHint() const {
    constexpr int kMostInSight = 6;
    return {220, std::min(count(), kMostInSight) * kCardPitch + 4};
}

void CardList::startDrag(Qt::DropActions) {
    const Card card = m_cards[currentRow()];
    const QSize size(static_cast<int>(textWidth(card.title, 12, true)) + 24, 24);
    QPixmap picture(size * devicePixelRatioF());
    picture.setDevicePixelRatio(devicePixelRatioF());
    picture.fill(theme().accent);
    QPainter painter(&picture);
    paintText(painter, QRectF({}, size), card.title, {12, true, theme().panel, Qt::AlignHCenter});
    painter.end();

    auto* drag = new QDrag(this);
    drag->setMimeData(card.source.toMimeData());
    drag->setPixmap(picture);
    // Beside the pointer, so that it hides nothing of what is being aimed at.
    drag->setHotSpot({-14, -16});
    drag->exec(Qt::CopyAction);
    // The drag swallowed the pointer's leaving, and a card would stay lit.
    QHoverEvent left(QEvent::HoverLeave, QPointF(-1, -1), QPointF(QCursor::pos()), QPointF());
    viewportEvent(&left);
}

} // namespace stowage::views
