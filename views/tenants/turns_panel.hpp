#pragma once

#include "engine/controllers/tenancy.hpp"
#include "views/inspector/sheet_view.hpp"

#include <QAction>
#include <QLabel>
#include <QSlider>

namespace stowage::views {

/// Who goes next and by which rule, beneath the fair share that can change it.
class TurnsPanel : public QWidget {
public:
    explicit TurnsPanel(Session& session);

    /// `colours` are those that tenants have in the charts.
    void setTenancy(const controllers::Tenancy& tenancy, const std::unordered_map<Name, QColor>& colours);
    QAction* fairShareAction() { return m_fairShare; }
    /// To the next longer half-life for 1, and the next shorter for -1.
    void stepHalfLife(int by);

private:
    void chooseHalfLife(int stop);

    Session& m_session;
    Duration m_halfLife = std::chrono::hours(4);
    QAction* m_fairShare = new QAction("&Fair Share", this);
    QSlider* m_slider = new QSlider(Qt::Horizontal);
    QLabel* m_caption;
    SheetView* m_turns;
};

} // namespace stowage::views
