#include "views/compare/schedulers/standings_table.hpp"

#include "views/theme/paint.hpp"
#include "views/theme/text.hpp"

#include <QHeaderView>
#include <QScrollBar>
#include <QStyledItemDelegate>

#include <algorithm>

namespace stowage::views {

constexpr int kStandingRow = 30, kStandingMargin = 16;

class StandingsTable::Model : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(lines.size());
    }
    int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(titles.size());
    }
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        return role == Qt::DisplayRole && orientation == Qt::Horizontal ? titles.value(section) : QVariant();
    }

    QVariant data(const QModelIndex& index, int role) const override {
        const StandingLine& line = lines[index.row()];
        const StandingCell* cell = cellAt(index);
        const QString label = line.detail.isEmpty() ? line.label : line.label + " · " + line.detail;
        if (role == Qt::ToolTipRole)
            return !cell ? plainTip(label) : cell->tip.isEmpty() ? QVariant() : plainTip(cell->tip);
        if (role != Qt::DisplayRole) return {};
        return !cell                      ? (index.column() == 0 ? label : QString())
               : cell->tone == Tone::Good ? cell->text + ", best"
                                          : cell->text;
    }

    const StandingCell* cellAt(const QModelIndex& index) const {
        const std::vector<StandingCell>& cells = lines[index.row()].cells;
        return index.column() == 0 || cells.empty() ? nullptr : &cells[index.column() - 1];
    }

    void reset(const QStringList& sides, std::vector<StandingLine> given) {
        beginResetModel();
        titles = QStringList(titles.front()) + sides;
        lines = std::move(given);
        endResetModel();
    }

    QStringList titles;
    std::vector<StandingLine> lines;
};

class StandingsTable::Delegate : public QStyledItemDelegate {
public:
    explicit Delegate(Model* model) : QStyledItemDelegate(model), m_model(*model) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const StandingLine& line = m_model.lines[index.row()];
        const bool isHeading = line.cells.empty();
        if (const bool hasFocus = option.state & QStyle::State_HasFocus; hasFocus || isHeading)
            painter->fillRect(option.rect, hasFocus ? theme().wash(Tone::Accent) : theme().canvas);
        if (const StandingCell* cell = m_model.cellAt(index))
            return paintCell(*painter, option.rect, *cell, index.column() - 1);
        QRectF room = QRectF(option.rect).adjusted(kStandingMargin, 0, -8, 0);
        room.setLeft(room.left() + paintText(*painter, room, line.label, {12, isHeading}) + 8);
        paintText(*painter, room, line.detail, {12, false, theme().muted});
    }

private:
    static void paintCell(QPainter& painter, const QRectF& rect, const StandingCell& cell, int side) {
        const QRectF room = rect.adjusted(0, 3, -kStandingMargin, -9);
        const bool isBest = cell.tone == Tone::Good;
        const double width = paintText(painter, room, cell.text, {12, isBest, theme().ink(cell.tone)});
        if (isBest) paintText(painter, room.adjusted(width + 6, 1, 0, 0), "best", {10, false, theme().good});
        if (cell.share)
            paintBar(painter, {room.left(), room.bottom() + 1, room.width(), 3}, *cell.share, colourOfSide(side));
    }

    const Model& m_model;
};

class StandingsTable::Header : public QHeaderView {
public:
    Header() : QHeaderView(Qt::Horizontal) {
        setSectionResizeMode(Fixed);
        setFixedHeight(kStandingRow);
    }

protected:
    void paintSection(QPainter* painter, const QRect& rect, int section) const override {
        painter->fillRect(rect, theme().panel);
        painter->fillRect(rect.left(), rect.bottom(), rect.width(), 1, theme().border);
        const QString title = model()->headerData(section, Qt::Horizontal).toString();
        if (section > 0)
            paintBox(*painter, middleBand(QRectF(rect.left(), rect.top(), 8, rect.height()), 8),
                     colourOfSide(section - 1), {}, 2);
        paintText(*painter, rect.adjusted(section > 0 ? 13 : kStandingMargin, 0, -2, 0), title,
                  {rect.width() < 120 ? 11 : 12, section > 0, section > 0 ? theme().text : theme().muted});
    }
};

StandingsTable::StandingsTable(const QString& name, const QString& corner, const QString& whenEmpty)
    : m_model(new Model(this)), m_whenEmpty(whenEmpty) {
    m_model->titles = {corner};
    setAccessibleName(name);
    setProperty("bare", true);
    setHorizontalHeader(new Header);
    horizontalHeader()->setAccessibleName("Schedulers");
    setModel(m_model);
    setItemDelegate(new Delegate(m_model));
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(kStandingRow);
    setShowGrid(false);
    setTabKeyNavigation(false);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setEditTriggers(NoEditTriggers);
    setSelectionMode(NoSelection);
}

void StandingsTable::setLines(const QStringList& sides, std::vector<StandingLine> lines) {
    const int position = verticalScrollBar()->value();
    clearSpans();
    m_model->reset(sides, std::move(lines));
    for (int row = 0; row < std::ssize(m_model->lines); ++row)
        if (m_model->lines[row].cells.empty()) setSpan(row, 0, 1, static_cast<int>(m_model->titles.size()));
    fitColumns();
    updateGeometries();
    verticalScrollBar()->setValue(position);
}

void StandingsTable::fitColumns() {
    const int sides = static_cast<int>(m_model->titles.size()) - 1, width = viewport()->width();
    const int each = sides == 0 ? 0 : (width - std::clamp(width / 5, 160, 280)) / sides;
    setColumnWidth(0, width - each * sides);
    for (int side = 1; side <= sides; ++side) setColumnWidth(side, each);
}

void StandingsTable::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    fitColumns();
}

void StandingsTable::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    if (!m_model->lines.empty()) return;
    QPainter painter(viewport());
    paintText(painter, QRectF(0, 0, viewport()->width(), 3 * kStandingRow), m_whenEmpty,
              {13, false, theme().muted, Qt::AlignHCenter});
}

} // namespace stowage::views
