#pragma once

#include "views/session/selection.hpp"
#include "views/theme/theme.hpp"

#include <QListView>
#include <QString>

#include <functional>

namespace stowage::views {

struct Row {
    QString title;
    QString detail;
    QString badge;
    Tone tone = Tone::Muted;
    QString trailing;
    QColor swatch;
};

/// A list of two-line rows, each made only when it is drawn.
class RowList : public QListView {
    Q_OBJECT

public:
    RowList(const QString& name, const QString& whenEmpty);

    /// Keeps the scroll position.
    void setRows(std::size_t count, std::function<Row(int)> rowAt);
    /// Marks a row, or none for -1, without announcing it.
    void mark(int row);

Q_SIGNALS:
    void chosen(int row);

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    class Model;
    class Delegate;

    Model* m_model;
    QString m_whenEmpty;
};

/// A list shows at most this many rows, since laying out more would hold the window up.
constexpr std::size_t kMostRows = 10'000;

/// `count` as far as it can be listed. Where it cannot, the last row says so.
void setCappedRows(RowList& list, std::size_t count, std::function<Row(int)> rowAt);
/// Whether that row of such a list stands for an item.
bool isItemRow(int row, std::size_t count);

} // namespace stowage::views
