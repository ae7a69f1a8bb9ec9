#pragma once

#include "views/theme/theme.hpp"

#include <QListView>
#include <QString>

#include <array>
#include <vector>

namespace stowage::views {

struct FigureLine {
    QString label;
    std::array<QString, 3> cells; ///< One side, the other, and the change.
    Tone tone = Tone::Muted;      ///< Of the change.
    bool isHeading = false;       ///< Its cells name the columns.
};

/// What follows a change that is better or worse, so that this does not rest on colour.
inline QString markOf(Tone tone) {
    return tone == Tone::Good ? "  better" : tone == Tone::Bad ? "  worse" : "";
}

/// Figures of two runs or snapshots, side by side.
class FigureTable : public QListView {
public:
    explicit FigureTable(const QString& name);

    /// Keeps the scroll position.
    void setLines(std::vector<FigureLine> lines);

private:
    class Model;
    class Delegate;

    Model* m_model;
};

} // namespace stowage::views
