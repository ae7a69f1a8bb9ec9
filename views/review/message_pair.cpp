#include "views/review/message_pair.hpp"

#include "views/theme/text.hpp"
#include "views/theme/widgets.hpp"

#include <QEvent>
#include <QGridLayout>
#include <QSet>
#include <QTextCursor>
#include <QTextEdit>

namespace stowage::views {
namespace {

QTextEdit* makeBox(const QString& name) {
    auto* box = new QTextEdit;
    box->setAccessibleName(name);
    box->setProperty("code", true);
    box->setFont(codeFont());
    box->setReadOnly(true);
    box->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    box->setTabChangesFocus(true);
    box->setMinimumHeight(40);
    return box;
}

void setWords(QTextEdit& box, const QString& text) {
    if (box.toPlainText() != text) box.setPlainText(text);
}

void markWordsNotIn(QTextEdit& box, const QStringList& others) {
    const QSet<QString> known(others.begin(), others.end());
    QList<QTextEdit::ExtraSelection> marks;
    int at = 0;
    for (const QString& word : box.toPlainText().split(' ')) {
        const int end = at + static_cast<int>(word.size());
        if (!known.isEmpty() && !known.contains(word)) {
            QTextEdit::ExtraSelection mark{QTextCursor(box.document()), {}};
            mark.cursor.setPosition(at);
            mark.cursor.setPosition(end, QTextCursor::KeepAnchor);
            mark.format.setBackground(mixed(theme().inset, theme().warning, 0.28));
            marks += mark;
        }
        at = end + 1;
    }
    box.setExtraSelections(marks);
}

} // namespace

MessagePair::MessagePair()
    : m_recorded(makeBox("The message that the cluster recorded")), m_own(makeBox("Stowage's message")),
      m_verdict(makeLabel({}, Tone::Muted, 11, true)) {
    auto* layout = makeLayout<QGridLayout>(this, {16, 8, 14, 10}, 6);
    layout->addWidget(makeHeading("The cluster recorded"), 0, 0);
    layout->addWidget(makeHeading("Stowage says"), 0, 1);
    layout->addWidget(m_verdict, 0, 1, Qt::AlignRight);
    layout->addWidget(m_recorded, 1, 0);
    layout->addWidget(m_own, 1, 1);
    for (const int column : {0, 1}) layout->setColumnStretch(column, 1);
}

void MessagePair::setMessages(const review::Messages* messages) {
    m_hasBoth = messages && messages->recorded;
    m_recorded->setPlaceholderText(messages ? "Nothing" : "");
    setWords(*m_recorded, m_hasBoth ? qstr(*messages->recorded) : "");
    const bool isReading = messages && messages->agreement == review::Agreement::OwnReading;
    m_own->setPlaceholderText(isReading ? "Nothing in this scheduler's name. The cause is Stowage's own reading." : "");
    setWords(*m_own, messages ? qstr(messages->own) : "");
    const auto [verdict, tone] = m_hasBoth ? verdictOf(messages->agreement) : std::pair(QString(), Tone::Muted);
    m_verdict->setText(verdict);
    setTone(m_verdict, tone);
    m_hasBoth = m_hasBoth && messages->agreement != review::Agreement::Starts && !isReading;
    markDifferences();
}

void MessagePair::markDifferences() {
    markWordsNotIn(*m_recorded, m_hasBoth ? m_own->toPlainText().split(' ') : QStringList());
    markWordsNotIn(*m_own, m_hasBoth ? m_recorded->toPlainText().split(' ') : QStringList());
}

void MessagePair::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) markDifferences();
}

} // namespace stowage::views
