#pragma once

#include "views/compare/schedulers/standings_lines.hpp"

#include <QWidget>

namespace stowage::views {

/// A card for each side, with one figure each for waiting, use, fairness and preemption.
class Scoreboard : public QWidget {
public:
    Scoreboard();

    void setReport(const analysis::schedulers::Report& report);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Card {
        QString title;
        QString remark; ///< What to know before its figures are believed.
        Tone tone = Tone::Muted;
    };

    std::vector<Card> m_cards;
    std::vector<StandingLine> m_lines;
};

} // namespace stowage::views
