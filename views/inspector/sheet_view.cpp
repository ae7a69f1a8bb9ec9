#include "views/inspector/sheet_view.hpp"

#include "views/canvas/colouring.hpp"
#include "views/inspector/partition_map.hpp"
#include "views/theme/paint.hpp"
#include "views/theme/text.hpp"
#include "views/theme/widgets.hpp"

#include <QAbstractButton>
#include <QAbstractTextDocumentLayout>
#include <QHBoxLayout>
#include <QLayoutItem>
#include <QPaintEvent>
#include <QPushButton>
#include <QTextEdit>
#include <QWidgetList>
#include <cmath>

namespace stowage::views {
namespace {

using Line = Sheet::Line;
using Kind = Line::Kind;

constexpr int kRowHeight = 21;
constexpr int kIndent = 14;

/// A bar or a row of numbers.
class FigureRow : public QWidget {
public:
    explicit FigureRow(Line line) : m_line(std::move(line)) {
        setFixedHeight(m_line.kind == Kind::Bar ? kRowHeight : kRowHeight - 4);
        setAccessibleName(m_line.label + ": " + m_line.value + m_line.numbers.join(", "));
        setToolTip(plainTip(accessibleName()));
    }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        m_line.kind == Kind::Bar ? paintAsBar(painter) : paintAsNumbers(painter);
    }

private:
    void paintAsBar(QPainter& painter) const {
        const bool toned = m_line.tone != Tone::Plain;
        const QColor ink = theme().ink(m_line.tone);
        const double valueWidth =
            std::max(m_line.value.contains(' ') ? 76.0 : 48.0, textWidth(m_line.value, 12, true) + 4);
        const double barWidth = width() * 0.27;
        const double barLeft = width() - valueWidth - barWidth;
        const double left = m_line.indent * kIndent;
        paintText(painter, QRectF(left, 0, barLeft - left - 6, height()), m_line.label, {12, toned, ink});
        paintBar(painter, middleBand(QRectF(barLeft, 0, barWidth, height()), 10), m_line.share,
                 toned ? ink : theme().muted);
        paintText(painter, rect(), m_line.value, {12, true, ink, Qt::AlignRight});
    }

    void paintAsNumbers(QPainter& painter) const {
        constexpr double kColumn = 36;
        const TextStyle style{11, m_line.tone != Tone::Plain, theme().ink(m_line.tone)};
        QRectF cell(0, 0, width() - kColumn * static_cast<double>(m_line.numbers.size()), height());
        paintText(painter, cell, m_line.label, style);
        for (const QString& number : m_line.numbers) {
            cell = QRectF(cell.right(), 0, kColumn, height());
            paintText(painter, cell, number, {style.pixels, style.bold, style.colour, Qt::AlignRight});
        }
    }

    Line m_line;
};

class LinkRow : public QAbstractButton {
public:
    LinkRow(Session& session, Line line) : m_session(session), m_line(std::move(line)) {
        setFixedHeight(kRowHeight);
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        setCursor(Qt::PointingHandCursor);
        setAttribute(Qt::WA_Hover);
        setFocusPolicy(Qt::TabFocus);
        setAccessibleName(m_line.label + ", " + m_line.value);
        setToolTip(plainTip(m_line.label));
        connect(this, &QAbstractButton::clicked, this, [this] { m_session.reveal(m_line.target); });
    }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        QRectF room = rect();
        if (hasFocus() || underMouse()) paintBox(painter, room, theme().wash(Tone::Accent), {}, 4);
        if (const Name tenant = m_line.target.key.ns; !tenant.empty()) {
            paintBox(painter, middleBand(QRectF(0, 0, 9, height()), 9), tenantColour(*m_session.frame(), tenant), {},
                     2);
            room.setLeft(15);
        }
        const double taken = paintText(painter, room.adjusted(room.width() * 0.4, 0, 0, 0), m_line.value,
                                       {12, false, theme().ink(m_line.tone), Qt::AlignRight});
        paintText(painter, room.adjusted(0, 0, -taken - 8, 0), m_line.label, {12, false, theme().accent});
    }

private:
    Session& m_session;
    Line m_line;
};

/// Selectable, and as tall as its text.
QWidget* makeCode(const QString& text) {
    auto* box = new QTextEdit;
    box->setProperty("code", true);
    box->setAccessibleName(text);
    box->setReadOnly(true);
    box->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    box->setFont(codeFont());
    box->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    box->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    box->document()->setDocumentMargin(7);
    QObject::connect(
        box->document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, box,
        [box](const QSizeF& size) { box->setFixedHeight(static_cast<int>(std::ceil(size.height())) + 3); });
    box->setPlainText(text);
    return box;
}

QWidget* makeFact(const Line& line) {
    auto* row = new QWidget;
    auto* layout = makeLayout<QHBoxLayout>(row, {0, 2, 0, 2}, 8);
    QLabel* label = makeParagraph(line.label, Tone::Muted, 12);
    label->setFixedWidth(96);
    layout->addWidget(label);
    layout->addWidget(makeParagraph(line.value, line.tone, 12), 1);
    return row;
}

QWidget* makeText(const Line& line) {
    const bool callout = line.kind == Kind::Callout;
    QLabel* label =
        line.kind == Kind::Heading ? makeHeading(line.label) : makeParagraph(line.label, line.tone, callout ? 13 : 12);
    if (callout) label->setProperty("callout", true);
    if (line.kind == Kind::Heading) label->setAlignment(Qt::AlignBottom);
    if (!callout) label->setContentsMargins(line.indent * kIndent, line.kind == Kind::Heading ? 13 : 0, 0, 3);
    return label;
}

} // namespace

SheetView::SheetView(Session& session) : m_session(session) {
    auto* page = new QWidget;
    setSurface(page, "panel");
    m_layout = makeLayout<QVBoxLayout>(page, {16, 12, 16, 16}, 2);
    m_layout->addStretch(1);
    setWidget(page);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void SheetView::setLines(const std::vector<Line>& lines) {
    for (std::size_t i = std::max(lines.size(), m_lines.size()); i-- > 0;) {
        // The map reads the frame, of which its line says nothing.
        const bool stays = i < lines.size() && i < m_lines.size() && lines[i] == m_lines[i] &&
                           (lines[i].kind != Kind::Partitions || lines == m_lines);
        if (stays) continue;
        if (i < m_lines.size()) {
            const std::unique_ptr<QLayoutItem> item(m_layout->takeAt(static_cast<int>(i)));
            item->widget()->hide();
            item->widget()->deleteLater();
        }
        if (i >= lines.size()) continue;
        QWidget* row = widgetFor(lines[i]);
        m_layout->insertWidget(static_cast<int>(std::min(i, m_lines.size())), row);
        row->show();
    }
    if (lines == m_lines) return;
    m_lines = lines;
    // Rows are made in any order, and Tab should go down the page.
    QWidget* previous = this;
    for (int i = 0; i < std::ssize(lines); ++i) {
        QWidget* row = m_layout->itemAt(i)->widget();
        for (QWidget* stop : QWidgetList{row} + row->findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
            if (stop->focusPolicy() & Qt::TabFocus) setTabOrder(std::exchange(previous, stop), stop);
    }
}

QWidget* SheetView::widgetFor(const Line& line) {
    switch (line.kind) {
    case Kind::Code: return makeCode(line.label);
    case Kind::Fact: return makeFact(line);
    case Kind::Bar:
    case Kind::Numbers: return new FigureRow(line);
    case Kind::Link: return new LinkRow(m_session, line);
    case Kind::Buttons: return buttonsFor(line.gestures);
    case Kind::Partitions: return new PartitionMap(m_session.frame(), line.target);
    default: return makeText(line);
    }
}

QWidget* SheetView::buttonsFor(const std::vector<Gesture>& gestures) {
    auto* row = new QWidget;
    auto* layout = makeLayout<QHBoxLayout>(row, {0, 10, 0, 0}, 6);
    for (const Gesture& gesture : gestures) {
        auto* button = new QPushButton(plainCaption(gesture.label));
        button->setFont(fontOf(12));
        button->setMinimumWidth(40);
        connect(button, &QPushButton::clicked, this, [this, gesture] { m_session.edit(gesture.title, gesture.edit); });
        layout->addWidget(button);
    }
    layout->addStretch();
    return row;
}

} // namespace stowage::views
