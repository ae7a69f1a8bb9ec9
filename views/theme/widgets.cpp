#include "views/theme/widgets.hpp"

#include "views/theme/paint.hpp"
#include "views/theme/text.hpp"

#include <QLayoutItem>
#include <QPaintEvent>
#include <QStyle>

namespace stowage::views {
QString breakable(const QString& text) {
    constexpr int kLongestWord = 24;
    QString result;
    int run = 0;
    for (const QChar character : text) {
        run = character.isSpace() || character == '-' || character == '/' ? 0 : run + 1;
        if (run > kLongestWord && !character.isLowSurrogate()) {
            result += QChar(0x200b);
            run = 0;
        }
        result += character;
    }
    return result;
}

QLabel* makeLabel(const QString& text, Tone tone, int pixels, bool bold) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setFont(fontOf(pixels, bold));
    setTone(label, tone);
    return label;
}

QLabel* makeParagraph(const QString& text, Tone tone, int pixels) {
    QLabel* label = makeLabel(breakable(text), tone, pixels);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    label->setAlignment(Qt::AlignLeft | Qt::AlignTop);
    return label;
}

QLabel* makeHeading(const QString& text) {
    return makeLabel(text.toUpper(), Tone::Muted, 11, true);
}

void setTone(QLabel* label, Tone tone) {
    constexpr const char* kNames[] = {"plain", "muted", "accent", "good", "warning", "bad"};
    const QString name = kNames[static_cast<int>(tone)];
    if (label->property("tone") == name) return;
    label->setProperty("tone", name);
    if (label->testAttribute(Qt::WA_WState_Polished)) label->style()->polish(label);
}

void setSurface(QWidget* widget, const char* surface, const char* edge) {
    widget->setAttribute(Qt::WA_StyledBackground);
    widget->setProperty("surface", surface);
    if (edge) widget->setProperty("edge", edge);
}

void clearLayout(QLayout* layout) {
    while (QLayoutItem* item = layout->takeAt(0)) {
        if (QWidget* widget = item->widget()) {
            widget->hide();
            widget->deleteLater();
        }
        delete item;
    }
}

QSplitter* makeSplitter(Qt::Orientation orientation, std::initializer_list<Pane> panes) {
    auto* splitter = new QSplitter(orientation);
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    QList<int> sizes;
    for (const Pane& pane : panes) {
        splitter->addWidget(pane.widget);
        splitter->setStretchFactor(splitter->count() - 1, pane.stretch);
        sizes += pane.size;
    }
    splitter->setSizes(sizes);
    return splitter;
}

ElidedLabel::ElidedLabel(Tone tone, int pixels, bool bold) : m_tone(tone), m_pixels(pixels), m_bold(bold) {
    setFixedHeight(pixels + 7);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void ElidedLabel::setText(const QString& text) {
    if (text == m_text) return;
    m_text = text;
    setToolTip(plainTip(text));
    setAccessibleName(text);
    update();
}

void ElidedLabel::setTone(Tone tone) {
    m_tone = tone;
    update();
}

void ElidedLabel::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    paintText(painter, rect(), m_text, {m_pixels, m_bold, theme().ink(m_tone)});
}

QHBoxLayout* layOutStrip(QWidget* strip, QWidget* lead) {
    setSurface(strip, "canvas", "bottom");
    auto* controls = makeLayout<QHBoxLayout>(strip, {14, 8, 14, 7}, 6);
    controls->addWidget(lead);
    return controls;
}

} // namespace stowage::views
