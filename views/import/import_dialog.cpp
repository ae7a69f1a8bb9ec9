#include "views/import/import_dialog.hpp"

#include "engine/core/text.hpp"
#include "engine/live/snapshot.hpp"
#include "views/theme/text.hpp"
#include "views/theme/widgets.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace stowage::views {
namespace {

std::string describe(const live::Progress& progress) {
    return fmt::format("Reading {}. {} so far.",
                       progress.name.empty() ? "each " + progress.kind
                                             : fmt::format("the {} {}", progress.kind, printable(progress.name)),
                       countOf(static_cast<std::int64_t>(progress.objects), "object"));
}

} // namespace

ImportDialog::ImportDialog(QWidget* parent, std::optional<Former> former)
    : QDialog(parent), m_former(std::move(former)), m_context(new QComboBox),
      m_redact(new QCheckBox("&Redact: rename everything, the same way throughout")), m_progress(new QProgressBar),
      m_status(makeParagraph({})) {
    setWindowTitle(m_former ? "Refresh the Snapshot" : "Import Cluster");
    setFixedWidth(520);
    m_context->setAccessibleName("Context");
    m_context->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_progress->setAccessibleName("Progress");
    m_redact->setChecked(m_former && m_former->redacted);
    m_progress->setTextVisible(false);
    m_status->setMinimumHeight(5 * fontMetrics().lineSpacing());
    m_status->setAlignment(Qt::AlignTop);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_import = buttons->addButton("&Import", QDialogButtonBox::AcceptRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &ImportDialog::begin);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* form = new QFormLayout(this);
    form->addRow(makeParagraph("Stowage runs your kubectl, and only reads. It asks for no Secrets, and keeps only "
                               "the fields that bear on placement."));
    form->addRow("&Context", m_context);
    for (QWidget* row : std::initializer_list<QWidget*>{m_redact, m_progress, m_status, buttons}) form->addRow(row);
    listContexts();
}

void ImportDialog::reject() {
    m_jobs.dropAll();
    QDialog::reject();
}

void ImportDialog::setBusy(bool isBusy, const QString& status) {
    for (QWidget* control : std::initializer_list<QWidget*>{m_context, m_redact, m_import})
        control->setEnabled(!isBusy && m_context->count() > 0);
    m_progress->setRange(0, isBusy ? 0 : 1);
    m_progress->reset();
    m_status->setText(breakable(status));
    if (!isBusy) m_context->setFocus();
    m_import->setDefault(true);
}

void ImportDialog::listContexts() {
    setBusy(true, "Asking kubectl for its contexts…");
    m_jobs.post([this](const RunningJob& job) -> JobQueue::Reply {
        return [this, contexts = live::Kubectl({}, [&job] { return !job.isCancelled(); }).contexts()] {
            for (const std::string& name : contexts.value_or(std::vector<std::string>()))
                m_context->addItem(qstr(name));
            setBusy(false, !contexts           ? qstr(contexts.error().message)
                           : contexts->empty() ? "Your kubeconfig has no contexts."
                                               : "");
            if (m_former && m_context->count() > 0) repeat(*m_former);
        };
    });
}

void ImportDialog::repeat(const Former& former) {
    if (const int index = m_context->findText(former.context); index >= 0 && !former.context.isEmpty()) {
        m_context->setCurrentIndex(index);
        return begin();
    }
    QString question = former.context.isEmpty() ? "The snapshot does not say which context it is of."
                                                : "Your kubeconfig has no context " + former.context + ".";
    question += " Choose the one of that cluster.";
    if (former.redacted) question += " Redacted names can differ each time, so check your edits afterwards.";
    setBusy(false, question);
}

void ImportDialog::begin() {
    setBusy(true, "Asking which kinds the cluster serves…");
    const live::SnapshotOptions options{{.context = m_context->currentText().toStdString()}, m_redact->isChecked()};
    m_jobs.post([this, options](const RunningJob& job) -> JobQueue::Reply {
        const Result<live::Snapshot> taken = live::takeSnapshot(options, [&](const live::Progress& progress) {
            if (progress.kinds > 0)
                job.report([this, progress] {
                    m_progress->setRange(0, progress.kinds);
                    m_progress->setValue(progress.kindsDone);
                    m_status->setText(breakable(qstr(describe(progress))));
                });
            return !job.isCancelled();
        });
        if (!taken) return [this, fault = taken.error()] { setBusy(false, qstr("Nothing was imported: " + fault)); };
        return [this, yaml = std::make_shared<std::string>(taken->toYaml())] {
            m_snapshot = std::move(*yaml);
            accept();
        };
    });
}

} // namespace stowage::views
