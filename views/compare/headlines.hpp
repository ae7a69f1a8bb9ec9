#pragma once

#include "views/compare/figure_table.hpp"

namespace stowage::views {

/// A few figures in a row, large enough to take in at a glance.
class Headlines : public QWidget {
public:
    Headlines();

    void setLines(std::vector<FigureLine> lines);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<FigureLine> m_lines;
};

} // namespace stowage::views
