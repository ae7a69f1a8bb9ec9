#include "views/header/left_out_banner.hpp"

#include "engine/core/left_out.hpp"
#include "engine/core/text.hpp"
#include "engine/simulation/open_run.hpp"
#include "views/session/throttle.hpp"
#include "views/theme/text.hpp"
#include "views/theme/widgets.hpp"

#include <QPainter>
#include <QPlainTextEdit>
#include <QPushButton>

#include <span>

namespace stowage::views {
namespace {

constexpr std::size_t kMostListed = 200;

/// Of the whole run, wherever the clock stands.
Notices leftOutOf(const Engine& engine) {
    const simulation::Simulation& run = engine.playback->furthest();
    Notices leftOut = leftOutAmong(run.notices());
    if (isUnsettled(run)) leftOut.push_back(simulation::unsettledNotice());
    return leftOut;
}

} // namespace

LeftOutBanner::LeftOutBanner(Session& session)
    : m_session(session), m_first(new ElidedLabel(Tone::Plain, 13)), m_more(new QPushButton),
      m_all(new QPlainTextEdit) {
    setAccessibleName("Work that is left out");
    m_more->setCheckable(true);
    m_all->setAccessibleName("All that is left out");
    m_all->setReadOnly(true);
    m_all->setTabChangesFocus(true);
    m_all->setFixedHeight(96);
    m_all->hide();
    auto* row = makeLayout<QHBoxLayout>(nullptr, {}, 10);
    row->addWidget(makeLabel("Work is left out", Tone::Plain, 13, true));
    row->addWidget(m_first, 1);
    row->addWidget(m_more);
    auto* layout = makeLayout<QVBoxLayout>(this, {14, 6, 12, 6}, 6);
    layout->addLayout(row);
    layout->addWidget(m_all);
    hide();

    connect(m_more, &QPushButton::toggled, m_all, &QWidget::setVisible);
    followFrames(session, this, [this] { look(); });
    connect(&session, &Session::outlookChanged, this, &LeftOutBanner::look);
}

void LeftOutBanner::look() {
    m_session.ask(this, leftOutOf, [this](const Notices& leftOut) { showNotices(leftOut); });
}

void LeftOutBanner::showNotices(const Notices& leftOut) {
    if (std::exchange(m_leftOut, leftOut) == leftOut) return;
    setVisible(!leftOut.empty());
    if (leftOut.empty()) return;
    QStringList lines;
    for (const Notice& notice : std::span(leftOut).first(std::min(leftOut.size(), kMostListed)))
        lines += qstr(printable(toString(notice)));
    if (leftOut.size() > kMostListed) lines += qformat("and {} more, under Notices", leftOut.size() - kMostListed);
    m_all->setPlainText(lines.join('\n'));
    m_first->setText(qstr(printable(toString(withoutFolder(leftOut.front())))));
    m_more->setText(leftOut.size() == 1 ? "Details" : qformat("All {}", leftOut.size()));
}

void LeftOutBanner::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    QColor tint = theme().warning;
    tint.setAlphaF(0.2F);
    painter.fillRect(rect(), theme().panel);
    painter.fillRect(rect(), tint);
    painter.fillRect(0, 0, 4, height(), theme().warning);
}

} // namespace stowage::views
