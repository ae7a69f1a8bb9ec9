#include "views/review/review_side.hpp"

#include "views/theme/text.hpp"
#include "views/theme/widgets.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QDateTime>
#include <QLineEdit>

namespace stowage::views {
namespace {

constexpr const char* kHelp = "Part of a name, or a label as key=value, key!=value or key=";

QString whenOf(const review::Review& review) {
    if (review.time > Time{0}) return qformat("After {} of simulated time", spoken(review.time));
    const QDateTime taken = QDateTime::fromString(qstr(review.takenAt), Qt::ISODate);
    return taken.isValid() ? taken.toUTC().toString("'Taken' d MMM yyyy, HH:mm 'UTC'") : "At the start of the run";
}

} // namespace

ReviewSide::ReviewSide()
    : m_context(new ElidedLabel(Tone::Plain, 15, true)), m_takenAt(new ElidedLabel(Tone::Muted, 12)),
      m_gaps(new ElidedLabel(Tone::Warning, 12, true)), m_text(new QLineEdit), m_tenant(new QComboBox),
      m_state(new QComboBox), m_help(makeParagraph(kHelp, Tone::Muted, 11)) {
    setSurface(this, "window");
    auto* layout = makeLayout<QVBoxLayout>(this, {14, 12, 12, 8});
    layout->addWidget(m_context);
    layout->addWidget(m_takenAt);
    layout->addWidget(m_gaps);
    m_gaps->hide();
    m_pending = addTotal("Pending");
    m_blocked = addTotal("Waited for");
    m_agreeing = addTotal("Recorded messages");
    m_odd = addTotal("Odd nodes");

    m_text->setAccessibleName("Filter by name or label");
    m_text->setPlaceholderText("Name or label (Ctrl+F)");
    m_text->setClearButtonEnabled(true);
    m_tenant->setAccessibleName("Filter by tenant");
    m_tenant->addItem("Any tenant");
    m_state->setAccessibleName("Filter by state");
    m_state->addItem("Any state");
    for (const std::string_view state : review::kStateNames) m_state->addItem(qstr(state));
    layout->addSpacing(12);
    for (QWidget* row : QWidgetList{makeHeading("Filter"), m_text, m_tenant, m_state, m_help}) {
        layout->addSpacing(6);
        layout->addWidget(row);
    }
    layout->addStretch();
    setFocusProxy(m_text);

    connect(m_text, &QLineEdit::textChanged, this, &ReviewSide::readFilter);
    for (QComboBox* box : {m_tenant, m_state}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        connect(box, &QComboBox::activated, this, &ReviewSide::readFilter);
    }
}

ReviewSide::Total ReviewSide::addTotal(const QString& caption) {
    const Total total{makeLabel({}, Tone::Plain, 18, true), new ElidedLabel(Tone::Muted, 12)};
    total.value->setMinimumWidth(1);
    auto* column = static_cast<QVBoxLayout*>(layout());
    column->addSpacing(12);
    for (QWidget* row : QWidgetList{makeHeading(caption), total.value, total.note}) column->addWidget(row);
    return total;
}

void ReviewSide::setReview(const review::Review& review) {
    const review::Totals& totals = review.totals;
    const auto show = [](const Total& total, const std::string& value, bool isTrouble, const std::string& note) {
        total.value->setText(qstr(value));
        setTone(total.value, isTrouble ? Tone::Warning : Tone::Plain);
        total.note->setText(qstr(note));
    };
    const auto messages = [&](review::Agreement agreement) {
        return totals.messages[static_cast<std::size_t>(agreement)];
    };
    const int starting = messages(review::Agreement::Starts);
    m_context->setText(review.context.empty() ? "This cluster" : qstr(review.context));
    m_takenAt->setText(whenOf(review));
    QStringList gaps;
    for (const std::string& gap : review.gaps) gaps += qstr(gap);
    m_gaps->setVisible(!gaps.isEmpty());
    m_gaps->setText(qformat("{} could not be read", spokenCount(review.gaps.size(), "part")));
    m_gaps->setToolTip(plainTip(gaps.join('\n')));
    m_gaps->setAccessibleDescription(gaps.join(". "));
    show(m_pending, spokenCount(totals.pendingPods, "pod"), totals.pendingPods > 0,
         starting > 0 ? fmt::format("and {} that Stowage places", spokenNumber(starting))
                      : fmt::format("{} running", spokenNumber(totals.runningPods)));
    show(m_blocked, spokenGpus(totals.gpusBlocked), totals.gpusBlocked > 0,
         fmt::format("by {}", spokenCount(totals.waitingWorkloads, "workload")));
    show(m_agreeing,
         totals.recorded() == 0
             ? "None compared"
             : fmt::format("{} of {} agree", spokenNumber(totals.agreeing()), spokenNumber(totals.recorded())),
         messages(review::Agreement::Differs) > 0,
         totals.recorded() == 0 ? ""
                                : fmt::format("{} word for word", spokenNumber(messages(review::Agreement::Same))));
    show(m_odd, fmt::format("{} of {}", spokenNumber(totals.oddNodes), spokenNumber(totals.nodes)), totals.oddNodes > 0,
         fmt::format("{} lost to them", spokenGpus(totals.gpusLost)));

    if (std::exchange(m_tenants, review.tenants) == review.tenants) return;
    const QString chosen = m_tenant->currentIndex() > 0 ? m_tenant->currentText() : "";
    QStringList names{m_tenant->itemText(0)};
    for (const Name tenant : m_tenants) names += qstr(tenant);
    if (!chosen.isEmpty() && !names.contains(chosen)) names += chosen;
    m_tenant->clear();
    m_tenant->addItems(names);
    m_tenant->setCurrentIndex(chosen.isEmpty() ? 0 : static_cast<int>(names.lastIndexOf(chosen)));
}

void ReviewSide::clearFilter() {
    m_tenant->setCurrentIndex(0);
    m_state->setCurrentIndex(0);
    m_text->text().isEmpty() ? readFilter() : m_text->clear();
}

void ReviewSide::readFilter() {
    const Result<review::Filter> typed = review::Filter::parse(m_text->text().toStdString());
    m_help->setText(typed ? kHelp : breakable(qstr(typed.error())));
    setTone(m_help, typed ? Tone::Muted : Tone::Bad);
    if (!typed) return;
    m_filter = *typed;
    if (m_tenant->currentIndex() > 0) m_filter.tenant = Name(m_tenant->currentText().toStdString());
    if (m_state->currentIndex() > 0) m_filter.state = static_cast<review::State>(m_state->currentIndex() - 1);
    Q_EMIT filterChanged();
}

} // namespace stowage::views
