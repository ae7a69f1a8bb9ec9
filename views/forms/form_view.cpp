#include "views/forms/form_view.hpp"

#include "views/theme/text.hpp"
#include "views/theme/widgets.hpp"

#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QStyle>
#include <QVBoxLayout>
#include <QWheelEvent>

namespace stowage::views {
namespace {

/// The wheel scrolls the form, instead of changing whatever passes under the pointer.
class Chooser : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

} // namespace

FormView::FormView() {
    auto* page = new QWidget;
    setSurface(page, "panel");
    auto* column = makeLayout<QVBoxLayout>(page);
    m_grid = makeLayout<QGridLayout>(nullptr, {4, 0, 4, 0}, 5);
    column->addLayout(m_grid);
    column->addStretch();
    setWidget(page);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void FormView::setFields(const QString& about, const std::vector<FormField>& fields) {
    const QWidget* focused = QApplication::focusWidget();
    // Names repeat from section to section, so it is the field that is remembered.
    const QVariant wasFocused = isAncestorOf(focused) ? focused->property("field") : QVariant();
    // A box that is taken away has not been finished with.
    for (QWidget* box : std::exchange(m_boxes, {})) box->blockSignals(true);
    clearLayout(m_grid);

    int row = 0;
    std::string_view section;
    m_grid->addWidget(makeParagraph(about, Tone::Muted, 12), row++, 0, 1, 2);
    for (const FormField& field : fields) {
        if (!field.section.empty()) {
            // It may be a resource's name, which must not widen the form.
            QLabel* heading = makeHeading(breakable(qstr(field.section)));
            heading->setWordWrap(true);
            heading->setMinimumWidth(1);
            section = field.section;
            heading->setContentsMargins(0, 9, 0, 0);
            m_grid->addWidget(heading, row++, 0, 1, 2);
        }
        auto* label = new ElidedLabel(Tone::Plain, 12);
        label->setText(qstr(field.label));
        label->setFixedWidth(108);
        QWidget* box = boxFor(field);
        box->setProperty("field", qformat("{} {}", field.object, field.path.text()));
        box->setAccessibleName(qstr(field.label));
        box->setAccessibleDescription(dotted({section, field.help}));
        box->setToolTip(plainTip(qstr(field.help)));
        if (!field.help.empty()) label->setToolTip(box->toolTip());
        box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        m_grid->addWidget(label, row, 0);
        m_grid->addWidget(box, row++, 1);
        setTabOrder(m_boxes.empty() ? widget() : m_boxes.back(), box);
        m_boxes.push_back(box);
        if (box->property("field") == wasFocused) box->setFocus();
    }
    m_grid->setColumnStretch(1, 1);
}

QWidget* FormView::boxFor(const FormField& field) {
    if (!field.choices.empty()) {
        auto* chooser = new Chooser;
        for (const std::string& choice : field.choices) chooser->addItem(qstr(choice));
        chooser->setCurrentText(qstr(field.text));
        chooser->setFocusPolicy(Qt::StrongFocus);
        chooser->setMaxVisibleItems(20);
        connect(chooser, &QComboBox::currentTextChanged, this, [this, field](const QString& text) {
            Q_EMIT edited(field, text.toStdString());
            Q_EMIT finished(false);
        });
        return chooser;
    }
    auto* box = new QLineEdit(qstr(field.text));
    box->setPlaceholderText(qstr(field.example));
    box->setCursorPosition(0);
    connect(box, &QLineEdit::textEdited, this,
            [this, field](const QString& text) { Q_EMIT edited(field, text.trimmed().toStdString()); });
    connect(box, &QLineEdit::returnPressed, this, [this] { Q_EMIT finished(true); });
    connect(box, &QLineEdit::editingFinished, this, [this] { Q_EMIT finished(false); });
    return box;
}

void FormView::markFaulty(const std::set<int>& boxes) {
    for (int i = 0; i < std::ssize(m_boxes); ++i) {
        QWidget* box = m_boxes[i];
        if (box->property("faulty").toBool() == boxes.contains(i)) continue;
        box->setProperty("faulty", boxes.contains(i));
        box->style()->polish(box);
    }
}

void FormView::focusFirst() {
    if (!m_boxes.empty()) m_boxes.front()->setFocus(Qt::TabFocusReason);
}

} // namespace stowage::views
