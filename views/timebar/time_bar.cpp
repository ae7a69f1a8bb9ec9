#include "views/timebar/time_bar.hpp"

#include "views/theme/paint.hpp"
#include "views/theme/text.hpp"
#include "views/theme/widgets.hpp"
#include "views/timebar/scrubber.hpp"

#include <QAbstractButton>
#include <QComboBox>
#include <QHBoxLayout>
#include <QPaintEvent>
#include <QPolygonF>
#include <QProgressBar>
#include <QPushButton>

namespace stowage::views {
namespace {

using Move = Session::Move;

class PlayButton : public QAbstractButton {
public:
    explicit PlayButton(Player& player) : m_player(player) {
        setAccessibleName("Play or pause");
        setToolTip("Play or pause (Space)");
        setFixedSize(34, 34);
        setFocusPolicy(Qt::TabFocus);
        connect(this, &QAbstractButton::clicked, &player, [&player] { player.setPlaying(!player.playing()); });
        connect(&player, &Player::changed, this, qOverload<>(&QWidget::update));
    }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        paintBox(painter, rect().adjusted(1, 1, -1, -1), theme().accent, hasFocus() ? theme().text : QColor(), 16, 2);
        if (m_player.playing()) {
            for (const int x : {11, 19}) painter.fillRect(x, 11, 4, 12, theme().panel);
            return;
        }
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme().panel);
        painter.drawPolygon(QPolygonF({{13, 10}, {25, 17}, {13, 24}}));
    }

private:
    Player& m_player;
};

/// One arrow for a decision, and an arrow up to a bar for an event.
class MoveButton : public QPushButton {
public:
    MoveButton(Session& session, Player& player, Move move, const QString& name) : m_move(move) {
        setAccessibleName(name);
        setToolTip(name);
        setFixedSize(30, 28);
        setAutoRepeat(true);
        setFocusPolicy(Qt::TabFocus);
        connect(this, &QPushButton::clicked, &session, [&session, &player, move] {
            player.setPlaying(false);
            session.move(move);
        });
    }

protected:
    void paintEvent(QPaintEvent* event) override {
        QPushButton::paintEvent(event);
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(theme().text, 1.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.translate(QRectF(rect()).center());
        if (m_move == Move::StepBack || m_move == Move::PreviousEvent) painter.scale(-1, 1);
        if (m_move == Move::NextEvent || m_move == Move::PreviousEvent) {
            painter.drawLine(QLineF(4.5, -4.5, 4.5, 4.5));
            painter.translate(-2, 0);
        }
        painter.drawPolyline(QPolygonF({{-2, -4.5}, {2.5, 0}, {-2, 4.5}}));
    }

private:
    Move m_move;
};

QWidget* makeSpeedChooser(Player& player) {
    auto* chooser = new QComboBox;
    chooser->setAccessibleName("Speed");
    for (const Player::Speed& speed : Player::kSpeeds) chooser->addItem(speed.label);
    chooser->setCurrentIndex(player.speed());
    QObject::connect(chooser, &QComboBox::activated, &player, &Player::setSpeed);
    QObject::connect(&player, &Player::changed, chooser,
                     [chooser, &player] { chooser->setCurrentIndex(player.speed()); });
    return chooser;
}

QWidget* makeProgress(Session& session, Player& player) {
    QLabel* label = makeLabel({}, Tone::Muted, 12);
    auto* bar = new QProgressBar;
    bar->setAccessibleName("Progress");
    bar->setTextVisible(false);
    bar->setFixedWidth(100);
    auto* stop = new QPushButton("Stop");
    auto* progress = new QWidget;
    auto* layout = makeLayout<QHBoxLayout>(progress, {}, 8);
    layout->addWidget(label);
    layout->addWidget(bar);
    layout->addWidget(stop);

    QObject::connect(stop, &QPushButton::clicked, &session, [&session, &player] {
        player.setPlaying(false);
        session.cancel();
    });
    QObject::connect(&session, &Session::progressEnded, progress, &QWidget::hide);
    QObject::connect(&session, &Session::progressed, progress, [=](const QString& text, double share) {
        label->setText(text);
        bar->setRange(0, share < 0 ? 0 : 100);
        bar->setValue(static_cast<int>(share * 100));
        progress->show();
    });
    progress->hide();
    return progress;
}

} // namespace

TimeBar::TimeBar(Session& session, Player& player) {
    setSurface(this, "window", "top");
    auto* layout = makeLayout<QHBoxLayout>(this, {12, 3, 12, 3}, 4);
    layout->addWidget(new PlayButton(player));
    layout->addSpacing(6);
    for (const auto& [move, name] : {std::pair(Move::PreviousEvent, "Previous event"),
                                     {Move::StepBack, "Step back one decision"},
                                     {Move::StepForward, "Step forward one decision"},
                                     {Move::NextEvent, "Next event"}})
        layout->addWidget(new MoveButton(session, player, move, name));
    layout->addSpacing(6);
    layout->addWidget(makeSpeedChooser(player));

    QLabel* clock = makeLabel("0:00:00", Tone::Plain, 14, true);
    clock->setAlignment(Qt::AlignCenter);
    clock->setFixedWidth(static_cast<int>(textWidth("000 d 00:00:00", 14, true)));
    connect(&session, &Session::frameChanged, clock,
            [clock, &session] { clock->setText(qstr(clockTime(session.frame()->time))); });
    layout->addWidget(clock);
    layout->addWidget(new Scrubber(session), 1);
    layout->addWidget(makeProgress(session, player));
}

} // namespace stowage::views
