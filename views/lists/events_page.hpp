#pragma once

#include "views/lists/row_list.hpp"
#include "views/session/session.hpp"

#include <QComboBox>
#include <QLineEdit>
#include <QWidget>

namespace stowage::views {

/// What has happened so far, newest first. A click selects an event's subject, and a double-click goes to its moment.
class EventsPage : public QWidget {
public:
    explicit EventsPage(Session& session);

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Found {
        FramePtr frame;
        std::vector<std::size_t> events;
    };

    void refresh();
    const cluster::Event& eventAt(int row) const { return m_found.frame->history.events[m_found.events[row]]; }

    Session& m_session;
    QLineEdit* m_filter = new QLineEdit;
    QComboBox* m_topic = new QComboBox;
    RowList* m_list = new RowList("Events", "No events");
    Found m_found;
};

} // namespace stowage::views
