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

} // namespace stowage::views
