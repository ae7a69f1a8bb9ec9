#include "views/inspector/code_box.hpp"

#include "views/theme/paint.hpp"
#include "views/theme/theme.hpp"

#include <QAbstractTextDocumentLayout>
#include <QTextBlock>
#include <QTextEdit>

#include <cmath>

namespace stowage::views {
namespace {

class CodeBox : public QTextEdit {
public:
    CodeBox(const QString& text, bool isDiff) : m_isDiff(isDiff) {
        setProperty("code", true);
        setAccessibleName(text);
        setReadOnly(true);
        setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
        setFont(codeFont());
        setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        document()->setDocumentMargin(7);
        connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
                [this](const QSizeF& size) { setFixedHeight(static_cast<int>(std::ceil(size.height())) + 3); });
        setPlainText(text);
        tint();
    }

protected:
    void changeEvent(QEvent* event) override {
        QTextEdit::changeEvent(event);
        if (event->type() == QEvent::StyleChange) tint();
    }

private:
    void tint() {
        const double hang = QFontMetricsF(codeFont()).horizontalAdvance("    ");
        for (QTextBlock block = document()->begin(); m_isDiff && block.isValid(); block = block.next()) {
            const QString line = block.text();
            const Tone tone = line.startsWith('+') ? Tone::Good : line.startsWith('-') ? Tone::Bad : Tone::Muted;
            const bool isTitle = tone == Tone::Muted && !line.startsWith(' ');
            QTextBlockFormat shape;
            shape.setLeftMargin(hang);
            shape.setTextIndent(-hang);
            QTextCharFormat letters;
            letters.setForeground(theme().ink(isTitle ? Tone::Plain : tone));
            letters.setFontWeight(isTitle ? QFont::Bold : QFont::Normal);
            if (tone != Tone::Muted) letters.setBackground(theme().wash(tone));
            QTextCursor cursor(block);
            cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
            cursor.setBlockFormat(shape);
            cursor.setCharFormat(letters);
        }
    }

    bool m_isDiff;
};

} // namespace

QWidget* makeCode(const QString& text) {
    return new CodeBox(text, false);
}

QWidget* makeDiff(const QString& diff) {
    constexpr int kMostLines = 24;
    QStringList lines = diff.split('\n', Qt::SkipEmptyParts);
    if (lines.size() > kMostLines)
        lines = lines.first(kMostLines) << QString("  and %1 more lines").arg(lines.size() - kMostLines);
    // A long path breaks after a dot.
    for (QString& line : lines)
        if (line.startsWith(' ')) line.replace(".", ".\u200b");
    return new CodeBox(lines.join('\n'), true);
}

} // namespace stowage::views
