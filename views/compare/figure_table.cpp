#include "views/compare/figure_table.hpp"

#include "views/theme/paint.hpp"
#include "views/theme/text.hpp"

#include <QAbstractListModel>
#include <QStringList>
#include <QStyledItemDelegate>

#include <algorithm>

namespace stowage::views {

class FigureTable::Model : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(lines.size());
    }

    QVariant data(const QModelIndex& index, int role) const override {
        const FigureLine& line = lines[index.row()];
        if (role == Qt::ToolTipRole) return plainTip(line.label);
        if (role != Qt::DisplayRole) return {};
        const char* verdict = line.tone == Tone::Good ? "better" : line.tone == Tone::Bad ? "worse" : "";
        return QStringList{line.label, line.cells[0], line.cells[1], line.cells[2], verdict}.join(", ");
    }

    void setLines(std::vector<FigureLine> given) {
        const int before = rowCount({}), count = static_cast<int>(given.size());
        if (count < before) beginRemoveRows({}, count, before - 1);
        if (count > before) beginInsertRows({}, before, count - 1);
        lines = std::move(given);
        if (count < before) endRemoveRows();
        if (count > before) endInsertRows();
    }

    std::vector<FigureLine> lines;
};

class FigureTable::Delegate : public QStyledItemDelegate {
public:
    explicit Delegate(Model* model) : QStyledItemDelegate(model), m_model(*model) {}

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override { return {100, 23}; }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const FigureLine& line = m_model.lines[index.row()];
        if (line.isHeading || (option.state & QStyle::State_HasFocus))
            painter->fillRect(option.rect, line.isHeading ? theme().canvas : theme().wash(Tone::Accent));
        QRectF room = QRectF(option.rect).adjusted(16, 0, -10, 0);
        const double width = std::clamp(room.width() / 6, 68.0, 110.0);
        for (int column = 2; column >= 0; --column) {
            const QString mark = column == 2 ? markOf(line.tone) : "";
            const QColor ink = line.isHeading ? theme().muted : column == 2 ? theme().ink(line.tone) : theme().text;
            const double own = width + (column == 2 ? 56 : 0);
            paintText(*painter, {room.right() - own, room.top(), own, room.height()}, line.cells[column] + mark,
                      {line.isHeading ? 11 : 12, line.isHeading || !mark.isEmpty(), ink, Qt::AlignRight});
            room.setRight(room.right() - own);
        }
        paintText(*painter, room, line.isHeading ? line.label.toUpper() : line.label,
                  {line.isHeading ? 11 : 12, line.isHeading, line.isHeading ? theme().muted : theme().text});
    }

private:
    const Model& m_model;
};

FigureTable::FigureTable(const QString& name) : m_model(new Model(this)) {
    setAccessibleName(name);
    setProperty("bare", true);
    setModel(m_model);
    setItemDelegate(new Delegate(m_model));
    setUniformItemSizes(true);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setEditTriggers(NoEditTriggers);
    setSelectionMode(NoSelection);
}

void FigureTable::setLines(std::vector<FigureLine> lines) {
    m_model->setLines(std::move(lines));
    viewport()->update();
}

} // namespace stowage::views
