#pragma once

#include "views/canvas/legend.hpp"
#include "views/charts/time_chart.hpp"
#include "views/session/session.hpp"
#include "views/tenants/tenant_series.hpp"
#include "views/theme/widgets.hpp"

namespace stowage::views {

/// Each tenant's GPUs, decayed usage and waits over the whole run. They zoom together, and their cursor is the time
/// bar's.
class TenantCharts : public QWidget {
    Q_OBJECT

public:
    explicit TenantCharts(Session& session);

    /// About the present, unless another moment is given.
    void zoom(double factor, std::optional<Time> pivot = {});
    void showAll();
    const std::unordered_map<Name, QColor>& colours() const { return m_colours; }

Q_SIGNALS:
    void coloursChanged();

protected:
    bool event(QEvent* event) override;

private:
    struct Stretch {
        Time start{0};
        Time end{0};
    };

    void followFrame();
    void askForRecord();
    Stretch whole() const;
    void setStretch(Time start, Duration length);
    void redraw();

    Session& m_session;
    std::shared_ptr<const TenantRecord> m_record = std::make_shared<TenantRecord>();
    bool m_recordIsStale = true;
    std::optional<Stretch> m_zoomed;
    std::array<TimeChart*, 3> m_charts{new TimeChart, new TimeChart, new TimeChart};
    std::array<ElidedLabel*, 3> m_captions{};
    Legend* m_legend = new Legend;
    std::unordered_map<Name, QColor> m_colours;
};

} // namespace stowage::views
