#include "views/palette/palette.hpp"

#include "views/palette/workload_templates.hpp"
#include "views/theme/paint.hpp"
#include "views/theme/text.hpp"

#include <QDrag>
#include <QEvent>
#include <QListWidgetItem>
#include <QPixmap>
#include <QStyle>
#include <QStyledItemDelegate>

namespace stowage::views {
namespace {

constexpr int kCardPitch = 50;

/// A square for each of its first pods.
void paintGlyph(QPainter& painter, QPointF centre, int pods) {
    const int squares = std::min(pods, 4);
    const QPointF corner = centre - QPointF(squares > 1 ? 9 : 4, squares > 2 ? 9 : 4);
    for (int i = 0; i < squares; ++i)
        paintBox(painter, {corner + QPointF(i % 2 * 10, i < 2 ? 0 : 10), QSizeF(8, 8)}, theme().muted, {}, 1.5);
}

void paintCard(QPainter& painter, const QRectF& card, const WorkloadTemplate& workload, const QColor& border) {
    paintBox(painter, card, theme().panel, border);
    paintGlyph(painter, {card.left() + 20, card.center().y()}, workload.pods);
    const QRectF line(card.left() + 39, card.top() + 5, card.width() - 44, 18);
    paintText(painter, line, workload.title, {13, true});
    paintText(painter, line.translated(0, 17), workload.detail, {11, false, theme().muted});
}

class CardDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override { return {120, kCardPitch}; }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const bool lit = option.state & (QStyle::State_HasFocus | QStyle::State_MouseOver);
        paintCard(*painter, option.rect.adjusted(12, 0, -12, -5), workloadTemplates()[index.row()],
                  lit ? theme().accent : theme().border);
    }
};

} // namespace

Palette::Palette(Session& session) {
    setAccessibleName("Workloads to add");
    setProperty("bare", true);
    setItemDelegate(new CardDelegate(this));
    setDragDropMode(DragOnly);
    setVerticalScrollMode(ScrollPerPixel);
    viewport()->setAttribute(Qt::WA_Hover);
    viewport()->setCursor(Qt::OpenHandCursor);
    for (const WorkloadTemplate& workload : workloadTemplates()) {
        auto* item = new QListWidgetItem(workload.title + ": " + workload.detail, this);
        item->setToolTip(plainTip(item->text() + "\nDrag it onto the cluster, a rack or a server, or press Enter"));
    }
    connect(this, &QListWidget::activated, this,
            [&session](const QModelIndex& index) { deliver(session, workloadTemplates()[index.row()].cargo); });
}

QSize Palette::sizeHint() const {
    return {220, count() * kCardPitch + 4};
}

void Palette::startDrag(Qt::DropActions) {
    const WorkloadTemplate& workload = workloadTemplates()[currentRow()];
    const QSize size(static_cast<int>(textWidth(workload.title, 12, true)) + 24, 24);
    QPixmap picture(size * devicePixelRatioF());
    picture.setDevicePixelRatio(devicePixelRatioF());
    picture.fill(theme().accent);
    QPainter painter(&picture);
    paintText(painter, QRectF({}, size), workload.title, {12, true, theme().panel, Qt::AlignHCenter});
    painter.end();

    auto* drag = new QDrag(this);
    drag->setMimeData(workload.cargo.toMimeData());
    drag->setPixmap(picture);
    // Beside the pointer, so that it hides nothing of what is being aimed at.
    drag->setHotSpot({-14, -16});
    drag->exec(Qt::CopyAction);
    // The drag swallowed the pointer's leaving, and a card would stay lit.
    QEvent left(QEvent::Leave);
    viewportEvent(&left);
}

} // namespace stowage::views
