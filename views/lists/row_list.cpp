#include "views/lists/row_list.hpp"

#include "views/theme/paint.hpp"
#include "views/theme/text.hpp"

#include <QAbstractListModel>
#include <QKeyEvent>
#include <QPaintEvent>
#include <QStringList>
#include <QStyle>
#include <QStyledItemDelegate>
#include <QVariant>

namespace stowage::views {

class RowList::Model : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : m_count; }
    Row rowAt(int row) const { return m_rowAt(row); }

    QVariant data(const QModelIndex& index, int role) const override {
        if (role != Qt::DisplayRole && role != Qt::ToolTipRole) return {};
        const Row row = rowAt(index.row());
        if (role == Qt::ToolTipRole) return plainTip(row.title + '\n' + row.detail);
        return QStringList{row.title, row.badge, row.detail, row.trailing}.join(", ");
    }

    void setRows(int count, std::function<Row(int)> rowAt) {
        const int before = m_count;
        if (count < before) beginRemoveRows({}, count, before - 1);
        if (count > before) beginInsertRows({}, before, count - 1);
        m_count = count;
        m_rowAt = std::move(rowAt);
        if (count < before) endRemoveRows();
        if (count > before) endInsertRows();
    }

private:
    int m_count = 0;
    std::function<Row(int)> m_rowAt;
};

class RowList::Delegate : public QStyledItemDelegate {
public:
    explicit Delegate(Model* model) : QStyledItemDelegate(model), m_model(*model) {}

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override { return {100, 47}; }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Row row = m_model.rowAt(index.row());
        if (option.state & QStyle::State_Selected)
            painter->fillRect(option.rect, theme().wash(Tone::Accent));
        else if (option.state & (QStyle::State_MouseOver | QStyle::State_HasFocus))
            painter->fillRect(option.rect, theme().canvas);

        QRectF first(option.rect.left() + 16, option.rect.top() + 6, option.rect.width() - 30, 19);
        if (row.swatch.isValid()) {
            paintBox(*painter, middleBand({first.topLeft(), QSizeF(9, first.height())}, 9), row.swatch, {}, 2);
            first.setLeft(first.left() + 16);
        }
        paintText(*painter, first.translated(0, 17), row.detail, {12, false, theme().muted});
        if (!row.trailing.isEmpty()) {
            const double taken = paintText(*painter, first, row.trailing, {12, false, theme().muted, Qt::AlignRight});
            first.setRight(first.right() - std::max(66.0, taken) - 6);
        }
        if (!row.badge.isEmpty()) {
            const double width = std::max(72.0, textWidth(row.badge, 11, true) + 16);
            paintPill(*painter, {first.right() - width, first.top(), width, 18}, row.badge, row.tone);
            first.setRight(first.right() - width - 8);
        }
        paintText(*painter, first, row.title, {13, true});
    }

private:
    const Model& m_model;
};

RowList::RowList(const QString& name, const QString& whenEmpty) : m_model(new Model(this)), m_whenEmpty(whenEmpty) {
    setAccessibleName(name);
    setProperty("bare", true);
    setModel(m_model);
    setItemDelegate(new Delegate(m_model));
    setUniformItemSizes(true);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setEditTriggers(NoEditTriggers);
    viewport()->setAttribute(Qt::WA_Hover);
    connect(this, &QListView::pressed, this, [this](const QModelIndex& index) { Q_EMIT chosen(index.row()); });
}

void RowList::setRows(std::size_t count, std::function<Row(int)> rowAt) {
    m_model->setRows(static_cast<int>(count), std::move(rowAt));
    viewport()->update();
}

void RowList::mark(int row) {
    if (row < 0) return clearSelection();
    setCurrentIndex(m_model->index(row));
}

void RowList::paintEvent(QPaintEvent* event) {
    QListView::paintEvent(event);
    if (m_model->rowCount({}) > 0) return;
    QPainter painter(viewport());
    paintText(painter, viewport()->rect(), m_whenEmpty, {13, false, theme().muted, Qt::AlignHCenter});
}

void RowList::keyPressEvent(QKeyEvent* event) {
    const QModelIndex before = currentIndex();
    QListView::keyPressEvent(event);
    const bool confirmed = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (currentIndex().isValid() && (confirmed || currentIndex() != before)) Q_EMIT chosen(currentIndex().row());
}

void setCappedRows(RowList& list, std::size_t count, std::function<Row(int)> rowAt) {
    list.setRows(std::min(count, kMostRows + 1), [count, rowAt = std::move(rowAt)](int row) {
        if (isItemRow(row, count)) return rowAt(row);
        return Row{qformat("And {} more", spokenNumber(static_cast<double>(count - kMostRows))),
                   "Narrow the list with the filter, or print it with stowctl"};
    });
}

bool isItemRow(int row, std::size_t count) {
    return row >= 0 && static_cast<std::size_t>(row) < std::min(count, kMostRows);
}

} // namespace stowage::views
