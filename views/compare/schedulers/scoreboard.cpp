#include "views/compare/schedulers/scoreboard.hpp"

#include "engine/core/text.hpp"
#include "views/theme/paint.hpp"
#include "views/theme/text.hpp"

#include <algorithm>

namespace stowage::views {
namespace {

constexpr double kCardGap = 10, kCardEdge = 14, kCardHead = 52, kCardLine = 29;
constexpr int kCardLines = 4;

} // namespace

Scoreboard::Scoreboard() {
    setFixedHeight(static_cast<int>(2 * kCardGap + kCardHead + kCardLines * kCardLine + 6));
    setAccessibleName("The main figures of each scheduler");
}

void Scoreboard::setReport(const analysis::schedulers::Report& report) {
    m_lines.clear();
    for (const analysis::schedulers::Section& topic : report.topics)
        for (const analysis::schedulers::Figure& figure : topic.figures)
            if (isOneOf(figure.field, "meanWait utilisation shareMet podsPreempted")) m_lines.push_back(lineOf(figure));
    m_cards.clear();
    QStringList spoken;
    for (const analysis::schedulers::Side& side : report.sides) {
        const auto unstarted = std::ranges::count(side.outcome.fates, false, &analysis::schedulers::Fate::hasStarted);
        const std::size_t losses = side.files.empty() ? 0 : side.losses.size() + report.losses.size();
        Card card{qstr(side.title), side.files.empty() ? "The open document" : "All translated"};
        if (losses > 0) card.remark = qformat("{} not translated", losses);
        if (unstarted > 0)
            card = {card.title, qformat("{} never started", spokenNumber(static_cast<double>(unstarted))),
                    Tone::Warning};
        if (!side.isEven) card = {card.title, "Leaves work out", Tone::Bad};
        QStringList words{card.title, card.remark};
        for (const StandingLine& line : m_lines) words += line.label + " " + line.cells[m_cards.size()].text;
        spoken += words.join(", ");
        m_cards.push_back(card);
    }
    setAccessibleDescription(spoken.join(". "));
    update();
}

void Scoreboard::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), theme().canvas);
    painter.fillRect(0, height() - 1, width(), 1, theme().border);
    const double count = static_cast<double>(std::max<std::size_t>(1, m_cards.size()));
    QRectF box(kCardEdge, kCardGap, (width() - 2 * kCardEdge + kCardGap) / count - kCardGap,
               height() - 2 * kCardGap - 1);
    const bool isNarrow = box.width() < 170;
    for (std::size_t side = 0; side < m_cards.size(); ++side) {
        const Card& card = m_cards[side];
        paintBox(painter, box, theme().panel, theme().border, 8);
        const double pad = isNarrow ? 8 : 12;
        QRectF line(box.left() + pad, box.top() + 9, box.width() - 2 * pad, 20);
        paintBox(painter, middleBand({line.left(), line.top(), 10, line.height()}, 10), colourOfSide(side), {}, 3);
        paintText(painter, line.adjusted(15, 0, 4, 0), card.title, {isNarrow ? 12 : 14, true});
        paintText(painter, line.translated(0, 19), card.remark, {11, false, theme().ink(card.tone)});
        line = {line.left(), box.top() + kCardHead, line.width(), 18};
        for (const StandingLine& figure : m_lines) {
            const StandingCell& cell = figure.cells[side];
            const bool isBest = cell.tone == Tone::Good;
            const double taken = paintText(painter, line, cell.text,
                                           {isNarrow ? 11 : 13, isBest, theme().ink(cell.tone), Qt::AlignRight});
            // Its last word says enough: wait, preempted.
            const bool fits = textWidth(figure.label, 11) <= line.width() - taken - 4;
            const QString label = fits ? figure.label : qstr(capitalized(figure.label.section(' ', -1).toStdString()));
            paintText(painter, line.adjusted(0, 1, -taken - 4, 0), label, {11, false, theme().muted});
            paintBar(painter, {line.left(), line.bottom() + 1, line.width(), 4}, cell.share.value_or(0),
                     colourOfSide(side));
            line.translate(0, kCardLine);
        }
        box.translate(box.width() + kCardGap, 0);
    }
}

} // namespace stowage::views
