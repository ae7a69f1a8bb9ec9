#pragma once

#include "views/session/session.hpp"
#include "views/tenants/queue_rows.hpp"

#include <QTreeWidget>

namespace stowage::views {

/// Queues and namespaces, each with its use against its terms. Going to a row selects its object, and a
/// click or Enter on a term edits it.
class QueueTree : public QTreeWidget {
public:
    static constexpr int kFirstTermColumn = 3;

    explicit QueueTree(Session& session);

    /// What is folded, selected or being typed stays so.
    void setRows(std::vector<QueueRow> rows);
    void setColours(std::unordered_map<Name, QColor> colours);
    /// The term that has the focus, or else the first that can be edited.
    void editTerm();

protected:
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    class Delegate;

    void rebuild();
    void selectObjectAt(const QModelIndex& index);
    const QueueRow& rowAt(const QModelIndex& index) const;
    bool isEditable(const QModelIndex& index) const;

    Session& m_session;
    std::vector<QueueRow> m_rows;
    std::optional<std::vector<QueueRow>> m_heldBack; ///< Came while a term was being typed.
    std::vector<QTreeWidgetItem*> m_items;
    QSet<QString> m_folded;
    std::unordered_map<Name, QColor> m_colours;
};

} // namespace stowage::views
