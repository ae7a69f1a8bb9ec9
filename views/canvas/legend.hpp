#pragma once

#include "views/canvas/colouring.hpp"

#include <QWidget>

namespace stowage::views {

/// One line of swatches. Where they do not all fit, the marks at its end stay and the rest are counted.
class Legend : public QWidget {
public:
    Legend();
    void setEntries(std::vector<LegendEntry> entries, std::size_t alwaysShown = 0);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<LegendEntry> m_entries;
    std::size_t m_alwaysShown = 0;
};

} // namespace stowage::views
