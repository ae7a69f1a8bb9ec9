#pragma once

#include "views/session/session.hpp"
#include "views/tree/topology_model.hpp"

#include <QItemSelection>
#include <QTreeView>

namespace stowage::views {

class TopologyTree : public QTreeView {
    Q_OBJECT

public:
    explicit TopologyTree(Session& session);

Q_SIGNALS:
    /// The user asks to go into the selection.
    void entering();

protected:
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;

private:
    void showFrame();
    void showSelection();
    /// Down to the racks, except where the user has chosen otherwise.
    void expandAsBefore(const QModelIndex& parent);

    Session& m_session;
    TopologyModel* m_model = new TopologyModel(this);
    QHash<QString, bool> m_opened; ///< The user's choices by path, which outlast a change of servers.
    bool m_following = false;      ///< The selection is being changed from outside.
};

} // namespace stowage::views
