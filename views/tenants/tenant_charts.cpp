#include "views/tenants/tenant_charts.hpp"

#include "views/session/throttle.hpp"
#include "views/theme/text.hpp"

#include <QEvent>
#include <QGridLayout>

namespace stowage::views {
namespace {

constexpr std::array kCaptions{"GPUs held", "Decayed usage", "Wait of the latest workload to start"};
constexpr Duration kShortestStretch = std::chrono::minutes(1);

} // namespace

TenantCharts::TenantCharts(Session& session) : m_session(session) {
    setSurface(this, "panel");
    auto* grid = makeLayout<QGridLayout>(this, {0, 6, 0, 0});
    for (int i = 0; i < std::ssize(m_charts); ++i) {
        m_captions[i] = new ElidedLabel(Tone::Plain, 12, true);
        m_captions[i]->setText(kCaptions[i]);
        m_charts[i]->setAccessibleName(kCaptions[i]);
        m_charts[i]->setAccessibleDescription("Click to go to a moment. The wheel zooms, and with Shift it pans");
        auto* caption = makeLayout<QHBoxLayout>(nullptr, {16, 2, 8, 0});
        caption->addWidget(m_captions[i]);
        const int row = i == 0 ? 0 : 2, column = i == 2, span = i == 0 ? 2 : 1;
        grid->addLayout(caption, row, column, 1, span);
        grid->addWidget(m_charts[i], row + 1, column, 1, span);
        grid->setRowStretch(row + 1, 1);
        grid->setColumnStretch(column, 1);

        connect(m_charts[i], &TimeChart::timeChosen, &session, &Session::seek);
        connect(m_charts[i], &TimeChart::zoomWanted, this, [this](double factor, Time pivot) { zoom(factor, pivot); });
        connect(m_charts[i], &TimeChart::panWanted, this, [this](Duration by) {
            if (m_zoomed) setStretch(m_zoomed->start + by, m_zoomed->end - m_zoomed->start);
        });
    }
    grid->addWidget(m_legend, 4, 0, 1, 2);

    connect(&session, &Session::frameChanged, this, &TenantCharts::followFrame);
    connect(&session, &Session::opened, this, &TenantCharts::showAll);
    connect(&session, &Session::documentChanged, this, [this] { m_recordIsStale = true; });
    connect(&session, &Session::outlookChanged, this, [this] {
        m_recordIsStale = true;
        askForRecord();
    });
    followFrames(session, this, [this] { askForRecord(); });
}

bool TenantCharts::event(QEvent* event) {
    if (event->type() == QEvent::Show) askForRecord();
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::Resize) redraw();
    return QWidget::event(event);
}

void TenantCharts::followFrame() {
    const Time now = m_session.frame()->time;
    for (TimeChart* chart : m_charts) chart->setPresent(now);
    if (!m_zoomed || (now >= m_zoomed->start && now <= m_zoomed->end)) return;
    const Duration length = m_zoomed->end - m_zoomed->start;
    setStretch(now - length / 4, length);
}

void TenantCharts::askForRecord() {
    if (!isVisible() || (!m_recordIsStale && m_session.frame()->time <= m_record->end)) return;
    m_recordIsStale = false;
    const auto question = [end = m_session.outlook().end](const Engine& engine) {
        return std::make_shared<const TenantRecord>(recordTenants(engine.playback->furthest(), end));
    };
    m_session.ask(this, question, [this](const std::shared_ptr<const TenantRecord>& record) {
        m_record = record;
        redraw();
    });
}

TenantCharts::Stretch TenantCharts::whole() const {
    // The end gets some width, so that what happens at that very moment shows.
    return {Time(0), std::max(kShortestStretch, std::max(m_record->end, m_session.frame()->time) * 51 / 50)};
}

void TenantCharts::zoom(double factor, std::optional<Time> pivot) {
    const Stretch shown = m_zoomed.value_or(whole());
    const Time fixed = std::clamp(pivot.value_or(m_session.frame()->time), shown.start, shown.end);
    const double before = toSeconds(shown.end - shown.start);
    const Duration length = std::max(kShortestStretch, Duration(std::llround(before / factor * 1000)));
    setStretch(fixed - std::chrono::duration_cast<Duration>((fixed - shown.start) * (toSeconds(length) / before)),
               length);
}

void TenantCharts::showAll() {
    m_zoomed.reset();
    redraw();
}

void TenantCharts::setStretch(Time start, Duration length) {
    const Time last = whole().end;
    if (length >= last) return showAll();
    start = std::clamp(start, Time(0), last - length);
    m_zoomed = Stretch{start, start + length};
    redraw();
}

void TenantCharts::redraw() {
    if (!isVisible()) return;
    const auto question = [record = m_record, shown = m_zoomed.value_or(whole()), columns = std::max(200, width() / 2)](
                              const Engine&) { return tenantStacks(*record, shown.start, shown.end, columns); };
    m_session.ask(m_legend, question, [this](const std::array<Stack, 3>& stacks) {
        std::vector<QColor> colours;
        std::vector<LegendEntry> entries;
        const auto before = std::exchange(m_colours, {});
        for (const std::string& band : stacks.front().bands) {
            colours.push_back(seriesColour(static_cast<int>(colours.size())));
            entries.push_back({qstr(band), colours.back()});
            m_colours.emplace(Name(band), colours.back());
        }
        for (std::size_t i = 0; i < stacks.size(); ++i) m_charts[i]->setStack(stacks[i], colours);
        const Name resource = m_record->decaying;
        m_captions[1]->setText(resource.empty() ? "Decayed usage: none without fair share"
                                                : qformat("Decayed usage, in hours of {}", resource));
        m_legend->setEntries(std::move(entries));
        if (m_colours != before) Q_EMIT coloursChanged();
    });
}

} // namespace stowage::views
