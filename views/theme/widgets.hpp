#pragma once

#include "views/theme/theme.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QSplitter>
#include <QString>
#include <QWidget>

namespace stowage::views {

/// A label breaks lines only between words, so a very long word is given places to break.
QString breakable(const QString& text);
/// Shows its text as text, whatever is in it.
QLabel* makeLabel(const QString& text, Tone tone = Tone::Plain, int pixels = 13, bool bold = false);
/// The same over several lines. It never makes its parent wider.
QLabel* makeParagraph(const QString& text, Tone tone = Tone::Plain, int pixels = 13);
QLabel* makeHeading(const QString& text);
void setTone(QLabel* label, Tone tone);
/// `surface` is `panel`, `window` or `canvas`; `edge` is `top` or `bottom`.
void setSurface(QWidget* widget, const char* surface, const char* edge = nullptr);
/// Removes the widgets of a layout. They are deleted later, since one of them may be what was clicked.
void clearLayout(QLayout* layout);

template <typename Layout>
Layout* makeLayout(QWidget* parent, QMargins margins = {}, int spacing = 0) {
    auto* layout = parent ? new Layout(parent) : new Layout;
    layout->setContentsMargins(margins);
    layout->setSpacing(spacing);
    return layout;
}

/// Makes `strip` the row of controls above a view, which starts with `lead`.
QHBoxLayout* layOutStrip(QWidget* strip, QWidget* lead);

struct Pane {
    QWidget* widget;
    int size;
    int stretch;
};

QSplitter* makeSplitter(Qt::Orientation orientation, std::initializer_list<Pane> panes);

/// One line that is shortened to the room that it has. The whole of it is in its tooltip.
class ElidedLabel : public QWidget {
public:
    ElidedLabel(Tone tone, int pixels, bool bold = false);
    void setText(const QString& text);
    void setTone(Tone tone);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString m_text;
    Tone m_tone;
    int m_pixels;
    bool m_bold;
};

} // namespace stowage::views
