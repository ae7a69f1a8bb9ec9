#pragma once

#include "views/compare/schedulers/standings_lines.hpp"

#include <QTableView>

namespace stowage::views {

/// Figures in a column for each side, each over a bar in that side's colour.
class StandingsTable : public QTableView {
public:
    /// `corner` heads the labels.
    StandingsTable(const QString& name, const QString& corner, const QString& whenEmpty = {});

    /// Keeps the scroll position.
    void setLines(const QStringList& sides, std::vector<StandingLine> lines);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    class Model;
    class Delegate;
    class Header;

    void fitColumns();

    Model* m_model;
    QString m_whenEmpty;
};

} // namespace stowage::views
