#include "views/tenants/queue_tree.hpp"

#include "views/tenants/quota_edits.hpp"
#include "views/tenants/use_bar.hpp"
#include "views/theme/paint.hpp"
#include "views/theme/text.hpp"

#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace stowage::views {
namespace {

using Term = QueueRow::Term;

constexpr int kRowHeight = 40;

Term termOf(int column) {
    return static_cast<Term>(column - QueueTree::kFirstTermColumn);
}

QString textOf(const QueueRow& row, Term term) {
    const std::optional<double> value = row[term].value;
    return value ? spokenQuota(*value, term == Term::Weight ? Name() : row.resource) : QString();
}

/// Each term's heading carries its mark, which makes the header the bars' legend.
class Header : public QHeaderView {
public:
    Header() : QHeaderView(Qt::Horizontal) { setFixedHeight(26); }

protected:
    void paintSection(QPainter* painter, const QRect& rect, int column) const override {
        painter->fillRect(rect, theme().panel);
        painter->fillRect(rect.adjusted(0, rect.height() - 1, 0, 0), theme().border);
        const QRectF room = QRectF(rect).adjusted(column == 0 ? 8 : 4, 0, -8, 0);
        const double taken = paintText(*painter, room, model()->headerData(column, Qt::Horizontal).toString(),
                                       {11, true, theme().muted, column < 2 ? Qt::AlignLeft : Qt::AlignRight});
        if (column < QueueTree::kFirstTermColumn || termOf(column) == Term::Weight) return;
        const double shift = termOf(column) == Term::Guarantee ? -3 : termOf(column) == Term::Deserved ? 4 : 0;
        paintTermMark(*painter, termOf(column), room.right() - taken - 8, middleBand(room, 6).translated(0, shift));
    }
};

} // namespace

class QueueTree::Delegate : public QStyledItemDelegate {
public:
    explicit Delegate(QueueTree* tree) : QStyledItemDelegate(tree), m_tree(*tree) {}

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override { return {60, kRowHeight}; }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const QueueRow& row = m_tree.rowAt(index);
        QRectF first = QRectF(option.rect).adjusted(4, 3, -8, -19);
        const QRectF second = first.translated(0, 17);
        const auto colour = m_tree.m_colours.find(row.tenant);
        const QColor fill = colour != m_tree.m_colours.end() ? colour->second : theme().muted;
        if (index.column() == 0) {
            paintText(*painter, first, row.name,
                      {13, true, option.state & QStyle::State_HasFocus ? theme().accent : theme().text});
            paintText(*painter, second, row.detail, {11, false, theme().muted});
        } else if (index.column() == 1) {
            paintUseBar(*painter, middleBand(first.adjusted(2, 0, 0, 0), 9), row, fill);
            paintText(*painter, second, row.note, {11, false, theme().ink(row.tone)});
        } else {
            const bool editable = m_tree.isEditable(index);
            const QRectF cell = middleBand(QRectF(option.rect).adjusted(4, 0, -2, 0), 24);
            if (editable && option.state & (QStyle::State_HasFocus | QStyle::State_MouseOver))
                paintBox(*painter, cell, theme().panel,
                         option.state & QStyle::State_HasFocus ? theme().accent : theme().border);
            const QString text = index.data().toString();
            paintText(*painter, cell.adjusted(2, 0, -6, 0), text.isEmpty() && editable ? "–" : text,
                      {12, index.column() == 2, editable ? theme().accent : theme().text, Qt::AlignRight});
        }
    }

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem&, const QModelIndex& index) const override {
        if (!m_tree.isEditable(index)) return nullptr;
        auto* box = new QLineEdit(parent);
        box->setAccessibleName(kTermNames[index.column() - kFirstTermColumn] + (" of " + m_tree.rowAt(index).name));
        box->setAlignment(Qt::AlignRight);
        box->setPlaceholderText("none");
        return box;
    }

    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option, const QModelIndex&) const override {
        editor->setGeometry(middleBand(option.rect, 28).toRect());
    }

    void setModelData(QWidget* editor, QAbstractItemModel*, const QModelIndex& index) const override {
        // What is shown is rounded, so it is not written back unless it was changed.
        auto* box = static_cast<QLineEdit*>(editor);
        if (!box->isModified() || box->text() == index.data().toString()) return;
        box->setModified(false);
        setTerm(m_tree.m_session, m_tree.rowAt(index), termOf(index.column()), box->text());
    }

private:
    QueueTree& m_tree;
};

QueueTree::QueueTree(Session& session) : m_session(session) {
    setAccessibleName("Queues and namespaces");
    setProperty("bare", true);
    setHeader(new Header);
    QStringList headings{"Queue", "Use", "Used"};
    for (const char* name : kTermNames) headings += name;
    setHeaderLabels(headings);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(1, QHeaderView::Stretch);
    for (const auto& [column, width] : {std::pair(0, 190), {2, 52}, {3, 82}, {4, 78}, {5, 58}, {6, 58}})
        setColumnWidth(column, width);
    setItemDelegate(new Delegate(this));
    setUniformRowHeights(true);
    setIndentation(14);
    setSelectionBehavior(SelectItems);
    setSelectionMode(NoSelection);
    setVerticalScrollMode(ScrollPerPixel);
    setEditTriggers(EditKeyPressed);
    viewport()->setAttribute(Qt::WA_Hover);

    connect(&session, &Session::selectionChanged, viewport(), qOverload<>(&QWidget::update));
    connect(this, &QTreeView::pressed, this, &QueueTree::selectObjectAt);
    connect(this, &QTreeView::clicked, this, [this](const QModelIndex& index) {
        if (isEditable(index)) edit(index);
    });
    connect(this, &QTreeView::collapsed, this, [this](const QModelIndex& index) { m_folded.insert(rowAt(index).id); });
    connect(this, &QTreeView::expanded, this, [this](const QModelIndex& index) { m_folded.remove(rowAt(index).id); });
    connect(
        itemDelegate(), &QAbstractItemDelegate::closeEditor, this,
        [this] {
            if (auto rows = std::exchange(m_heldBack, std::nullopt)) setRows(std::move(*rows));
        },
        Qt::QueuedConnection);
}

const QueueRow& QueueTree::rowAt(const QModelIndex& index) const {
    return m_rows[index.siblingAtColumn(0).data(Qt::UserRole).toInt()];
}

bool QueueTree::isEditable(const QModelIndex& index) const {
    return index.column() >= kFirstTermColumn && !rowAt(index)[termOf(index.column())].path.empty();
}

void QueueTree::selectObjectAt(const QModelIndex& index) {
    if (!index.isValid()) return;
    const api::ObjectKey& key = rowAt(index).key;
    m_session.select(key.name.empty() ? Selection() : Selection::ofObject(key));
}

void QueueTree::setColours(std::unordered_map<Name, QColor> colours) {
    m_colours = std::move(colours);
    viewport()->update();
}

void QueueTree::setRows(std::vector<QueueRow> rows) {
    if (state() == EditingState) {
        m_heldBack = std::move(rows);
        return;
    }
    m_heldBack.reset();
    const bool sameShape = std::ranges::equal(rows, m_rows, {}, &QueueRow::parent, &QueueRow::parent);
    m_rows = std::move(rows);
    if (!sameShape) rebuild();
    for (std::size_t i = 0; i < m_rows.size(); ++i) {
        const QueueRow& row = m_rows[i];
        QTreeWidgetItem& item = *m_items[i];
        item.setText(0, row.name);
        item.setText(1, row.note);
        item.setText(2, spokenQuota(row.used, row.resource));
        item.setToolTip(0, plainTip(row.name + '\n' + row.detail));
        item.setToolTip(1, plainTip(row.note));
        for (int column = kFirstTermColumn; column < columnCount(); ++column)
            item.setText(column, textOf(row, termOf(column)));
        item.setExpanded(!m_folded.contains(row.id));
    }
    viewport()->update();
}

void QueueTree::rebuild() {
    const int current = currentIndex().isValid() ? currentIndex().siblingAtColumn(0).data(Qt::UserRole).toInt() : -1;
    const int column = currentColumn();
    const int scrolled = verticalScrollBar()->value();
    clear();
    m_items.clear();
    for (const QueueRow& row : m_rows) {
        auto* item = new QTreeWidgetItem(row.parent < 0 ? invisibleRootItem() : m_items[row.parent]);
        item->setData(0, Qt::UserRole, static_cast<int>(m_items.size()));
        item->setFlags(item->flags() | Qt::ItemIsEditable);
        m_items.push_back(item);
    }
    for (std::size_t i = 0; i < m_rows.size(); ++i) m_items[i]->setExpanded(!m_folded.contains(m_rows[i].id));
    if (current >= 0 && current < std::ssize(m_items)) setCurrentItem(m_items[current], column);
    executeDelayedItemsLayout();
    verticalScrollBar()->setValue(scrolled);
}

void QueueTree::editTerm() {
    setFocus();
    const auto tryRow = [this](QTreeWidgetItem* item) {
        for (int column = kFirstTermColumn; item && column < columnCount() && !isEditable(currentIndex()); ++column)
            if (isEditable(indexFromItem(item, column))) setCurrentItem(item, column);
    };
    tryRow(currentItem());
    std::ranges::for_each(m_items, tryRow);
    if (!isEditable(currentIndex())) return;
    selectObjectAt(currentIndex());
    edit(currentIndex());
}

void QueueTree::keyPressEvent(QKeyEvent* event) {
    const bool enters = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (enters && state() != EditingState) return editTerm();
    // In a tree these keys would fold the row, whichever column has the focus.
    const int step = (event->key() == Qt::Key_Right) - (event->key() == Qt::Key_Left);
    const bool unfolds =
        currentColumn() == 0 && currentItem() && currentItem()->childCount() > 0 && !currentItem()->isExpanded();
    if (step == 0 || !currentItem() || unfolds || (step < 0 && currentColumn() == 0)) {
        // Not on every change of the current row, since taking the focus makes one too.
        const QTreeWidgetItem* before = currentItem();
        QTreeWidget::keyPressEvent(event);
        if (currentItem() != before) selectObjectAt(currentIndex());
        return;
    }
    const int next = std::min(currentColumn() + step, columnCount() - 1);
    setCurrentItem(currentItem(), next >= kFirstTermColumn ? next : step > 0 ? kFirstTermColumn : 0);
}

void QueueTree::drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    if (const api::ObjectKey& key = rowAt(index).key; !key.name.empty() && key == m_session.selection().key)
        painter->fillRect(0, option.rect.top(), viewport()->width(), option.rect.height(), theme().wash(Tone::Accent));
    QTreeWidget::drawRow(painter, option, index);
}

void QueueTree::paintEvent(QPaintEvent* event) {
    QTreeWidget::paintEvent(event);
    if (!m_rows.empty()) return;
    QPainter painter(viewport());
    paintText(painter, viewport()->rect(), "No queues and no workloads yet",
              {13, false, theme().muted, Qt::AlignHCenter});
}

} // namespace stowage::views
