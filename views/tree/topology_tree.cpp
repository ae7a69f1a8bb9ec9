#include "views/tree/topology_tree.hpp"

#include "views/session/gestures.hpp"
#include "views/theme/paint.hpp"

#include <QScopedValueRollback>
#include <QStyle>
#include <QStyledItemDelegate>

namespace stowage::views {
namespace {

class LoadDelegate : public QStyledItemDelegate {
public:
    explicit LoadDelegate(TopologyModel* model) : QStyledItemDelegate(model), m_model(*model) {}

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override { return {60, 24}; }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        constexpr double kBarWidth = 44;
        const TopologyModel::Load load = m_model.loadOf(index);
        if (option.state & QStyle::State_Selected) painter->fillRect(option.rect, theme().wash(Tone::Accent));
        QRectF room = QRectF(option.rect).adjusted(2, 0, -12, 0);
        paintBar(*painter, middleBand(room.adjusted(room.width() - kBarWidth, 0, 0, 0), 6), load.share, theme().muted);
        room.setRight(room.right() - kBarWidth - 5);
        if (load.failed) {
            paintFailed(*painter, middleBand(room.adjusted(room.width() - 11, 0, 0, 0), 11), 2);
            room.setRight(room.right() - 14);
        }
        paintText(*painter, room, index.data().toString(),
                  {12, false, option.state & QStyle::State_HasFocus ? theme().accent : theme().text});
    }

private:
    const TopologyModel& m_model;
};

QString pathOf(const QModelIndex& index) {
    return index.isValid() ? pathOf(index.parent()) + '/' + index.data().toString() : QString();
}

} // namespace

TopologyTree::TopologyTree(Session& session) : m_session(session) {
    setAccessibleName("Topology");
    setProperty("bare", true);
    setModel(m_model);
    setItemDelegate(new LoadDelegate(m_model));
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setIndentation(14);

    setExpandsOnDoubleClick(false);
    offerGestures(this, session);

    connect(this, &QTreeView::activated, this, &TopologyTree::entering);
    connect(m_model, &TopologyModel::modelReset, this, [this] {
        expandAsBefore({});
        showSelection();
    });
    for (const auto signal : {&QTreeView::expanded, &QTreeView::collapsed})
        connect(this, signal, this, [this](const QModelIndex& index) {
            if (!m_following) m_opened[pathOf(index)] = isExpanded(index);
        });
    connect(&session, &Session::frameChanged, this, &TopologyTree::showFrame);
    connect(&session, &Session::selectionChanged, this, &TopologyTree::showSelection);
}

void TopologyTree::expandAsBefore(const QModelIndex& parent) {
    constexpr int kMostChildren = 8;
    constexpr int kMostPools = 4;
    const QScopedValueRollback following(m_following, true);
    const int rows = m_model->rowCount(parent);
    for (int row = 0; row < rows; ++row) {
        const QModelIndex child = m_model->index(row, 0, parent);
        const Selection::Kind holds = m_model->selectionAt(m_model->index(0, 0, child)).kind;
        const bool usually = holds == Selection::Kind::Pool
                                 ? m_model->rowCount(child) <= kMostPools
                                 : holds == Selection::Kind::Domain && rows <= kMostChildren + 1;
        if (!m_opened.value(pathOf(child), usually)) continue;
        expand(child);
        expandAsBefore(child);
    }
}

void TopologyTree::showFrame() {
    m_model->setFrame(m_session.frame());
    viewport()->update();
}

void TopologyTree::showSelection() {
    const QScopedValueRollback following(m_following, true);
    if (selectedIndexes().size() == 1 && m_model->selectionAt(currentIndex()) == m_session.selection()) return;
    const Located at = locate(*m_session.frame(), m_session.selection());
    // A click on the canvas opens the tree as far as a server, but leaves it to the user to open that.
    QModelIndex index = m_model->indexOf({.domain = at.domain, .server = at.server, .pool = at.pool});
    if (at.part >= 0 && isExpanded(index)) index = m_model->indexOf({.server = at.server, .part = at.part});
    if (!index.isValid()) return clearSelection();
    setCurrentIndex(index);
    scrollTo(index);
}

void TopologyTree::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
    QTreeView::selectionChanged(selected, deselected);
    if (!m_following && !selected.isEmpty()) m_session.reveal(m_model->selectionAt(selected.indexes().front()));
}

} // namespace stowage::views
