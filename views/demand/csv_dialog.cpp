#include "views/demand/csv_dialog.hpp"

#include "engine/core/text.hpp"
#include "engine/files/tables.hpp"
#include "views/demand/csv_mapping_form.hpp"
#include "views/theme/text.hpp"
#include "views/theme/widgets.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFile>
#include <QFileInfo>
#include <QHeaderView>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QRegularExpression>
#include <QScrollArea>
#include <QTableWidget>

namespace stowage::views {
namespace {

namespace traces = manifest::traces;

constexpr std::size_t kMostRowsShown = 200;

/// What spreadsheets save in, where they write no byte-order mark.
QComboBox* makeEncodings() {
    constexpr std::pair<const char*, const char*> kEncodings[] = {
        {"UTF-8", "or as the file is marked"},
        {"windows-1252", "Western Europe and the Americas"},
        {"windows-1250", "Central Europe"},
        {"windows-1251", "Cyrillic"},
        {"GB18030", "simplified Chinese"},
        {"Big5", "traditional Chinese"},
        {"CP932", "Japanese"},
        {"CP949", "Korean"},
        {"UTF-16LE", "with no mark"},
        {"UTF-16BE", "with no mark"},
    };
    auto* box = new QComboBox;
    box->setAccessibleName("Encoding");
    for (const auto& [name, use] : kEncodings) box->addItem(qformat("{}, {}", name, use), QString(name));
    return box;
}

QTableWidget* makeRows() {
    auto* rows = new QTableWidget;
    rows->setAccessibleName("Preview");
    rows->setEditTriggers(QAbstractItemView::NoEditTriggers);
    rows->setSelectionMode(QAbstractItemView::NoSelection);
    rows->setTabKeyNavigation(false);
    rows->setShowGrid(false);
    rows->setWordWrap(false);
    rows->verticalHeader()->hide();
    rows->verticalHeader()->setDefaultSectionSize(26);
    rows->horizontalHeader()->setDefaultSectionSize(60);
    rows->horizontalHeader()->setStretchLastSection(true);
    rows->horizontalHeader()->setSectionsClickable(false);
    rows->horizontalHeader()->setMaximumSectionSize(220);
    rows->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    return rows;
}

/// The file's own cells, to choose columns by while they make no jobs.
traces::Preview cellsOf(const traces::Table& table) {
    traces::Preview preview{.header = table.header};
    for (std::size_t row = 0; row < std::min(table.rows(), kMostRowsShown); ++row) {
        preview.rows.emplace_back();
        for (int column = 0; column < std::ssize(table.header); ++column)
            preview.rows.back().push_back(printable(table.cell(row, column).substr(0, 200)));
    }
    return preview;
}

/// The dialog names the file, and has a box for each flag.
QString linesOf(const Notices& notices) {
    static const QRegularExpression kFlag(R"( \(--[a-z-]+\)|; --[a-z-]+ [a-z ]*[a-z])");
    QStringList lines;
    for (const Notice& notice : notices) {
        const std::string where =
            notice.location.line == 0
                ? ""
                : fmt::format("Line {}{}{}: ", notice.location.line, notice.object.empty() ? "" : ", ", notice.object);
        lines += qstr(where + notice.message).remove(kFlag);
    }
    return lines.join('\n');
}

} // namespace

CsvDialog::CsvDialog(Session& session, const QString& path, QWidget* parent)
    : QDialog(parent), m_session(session), m_path(path), m_encoding(makeEncodings()), m_side(new QScrollArea),
      m_summary(makeParagraph("Reading…", Tone::Plain, 15)), m_rows(makeRows()), m_notes(new QPlainTextEdit),
      m_progress(new QProgressBar) {
    setWindowTitle("Import " + QFileInfo(path).fileName());
    resize(1120, 690);
    m_side->setAccessibleName("Columns");
    m_side->setWidgetResizable(true);
    m_side->setFixedWidth(385);
    m_side->setFocusPolicy(Qt::NoFocus);
    m_side->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_notes->setAccessibleName("Notes and faults");
    m_notes->setReadOnly(true);
    m_notes->setTabChangesFocus(true);
    m_notes->setFixedHeight(130);
    m_progress->setAccessibleName("Progress");
    m_progress->setRange(0, 0);
    m_progress->setFixedWidth(160);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_import = buttons->addButton("&Import", QDialogButtonBox::AcceptRole);
    m_import->setProperty("primary", true);
    m_import->setDefault(true);
    connect(buttons, &QDialogButtonBox::accepted, this, &CsvDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_encoding, &QComboBox::currentIndexChanged, this, &CsvDialog::read);

    auto* left = makeLayout<QVBoxLayout>(nullptr, {}, 10);
    left->addWidget(makeHeading("Encoding"));
    left->addWidget(m_encoding);
    left->addWidget(makeHeading("Columns"));
    left->addWidget(m_side);
    auto* foot = makeLayout<QHBoxLayout>(nullptr);
    foot->addWidget(m_progress);
    foot->addWidget(buttons, 1);
    auto* right = makeLayout<QVBoxLayout>(nullptr, {}, 10);
    right->addWidget(m_summary);
    right->addWidget(m_rows, 1);
    right->addWidget(m_notes);
    right->addLayout(foot);
    auto* both = makeLayout<QHBoxLayout>(this, {18, 16, 18, 16}, 14);
    both->addLayout(left);
    both->addLayout(right, 1);
    read();
}

void CsvDialog::setBusy(bool isBusy) {
    if (isBusy) m_trace.reset();
    m_progress->setVisible(isBusy);
    m_import->setEnabled(m_trace != nullptr);
}

void CsvDialog::read() {
    setBusy(true);
    m_table.reset();
    m_form = nullptr;
    delete m_side->takeWidget();
    showRows({});
    m_jobs.post([this, path = QFile::encodeName(m_path).toStdString(),
                 encoding = m_encoding->currentData().toString().toStdString(),
                 document = m_session.document()](const RunningJob&) -> JobQueue::Reply {
        auto table = files::readTable(path, encoding);
        if (!table) return [this, faults = table.error()] { showFaults(faults); };
        traces::Mapping mapping = guessMapping(*table);
        mapping.wholeGpus = !traces::offersGpuShares(document);
        return [this, mapping, read = std::make_shared<const Table>(std::move(*table))] { showTable(read, mapping); };
    });
}

void CsvDialog::showTable(std::shared_ptr<const Table> table, traces::Mapping mapping) {
    m_table = std::move(table);
    m_form = new CsvMappingForm(*m_table, std::move(mapping), [this] { refresh(); });
    m_side->setWidget(m_form);
    m_form->setAutoFillBackground(false);
    m_form->findChild<QComboBox*>()->setFocus();
    refresh();
}

void CsvDialog::refresh() {
    setBusy(true);
    const auto work = [this, table = m_table, mapping = m_form->mapping(),
                       document = m_session.document()](const RunningJob&) -> JobQueue::Reply {
        auto trace = readTrace(*table, mapping);
        if (!trace) return [this, faults = trace.error()] { showFaults(faults); };
        keepApart(*trace, document);
        const traces::Preview preview = previewOf(*trace, kMostRowsShown);
        return [this, preview, read = std::make_shared<const Trace>(std::move(*trace))] { showTrace(read, preview); };
    };
    m_jobs.post(work, this);
}

void CsvDialog::showRows(const traces::Preview& preview) {
    QStringList header;
    for (const std::string& name : preview.header) header += qstr(name);
    m_rows->setColumnCount(static_cast<int>(header.size()));
    m_rows->setRowCount(static_cast<int>(preview.rows.size()));
    m_rows->setHorizontalHeaderLabels(header);
    for (int row = 0; row < m_rows->rowCount(); ++row)
        for (int column = 0; column < m_rows->columnCount(); ++column)
            m_rows->setItem(row, column, new QTableWidgetItem(qstr(preview.rows[row][column])));
    m_rows->resizeColumnsToContents();
    for (int column = 0; column + 1 < m_rows->columnCount(); ++column)
        m_rows->setColumnWidth(column, m_rows->columnWidth(column) + 12);
}

void CsvDialog::showTrace(std::shared_ptr<const Trace> trace, const traces::Preview& preview) {
    m_trace = std::move(trace);
    setBusy(false);
    m_summary->setText(qformat("Read as {}: {}.", toString(m_form->mapping().format), preview.summary));
    setTone(m_summary, Tone::Plain);
    m_notes->setPlainText(m_trace->notes.empty() ? "Nothing was assumed, rounded or left out."
                                                 : linesOf(m_trace->notes));
    showRows(preview);
}

void CsvDialog::showFaults(const Notices& faults) {
    setBusy(false);
    m_summary->setText(m_table ? "It cannot be imported like this. These are the file’s own cells."
                               : "It cannot be read.");
    setTone(m_summary, Tone::Bad);
    m_notes->setPlainText(linesOf(faults));
    if (m_table) showRows(cellsOf(*m_table));
}

void CsvDialog::accept() {
    if (!m_trace) return;
    const QString name = QFileInfo(m_path).fileName();
    m_session.edit("Import " + name,
                   [trace = m_trace, source = name.toStdString() + " (imported)"](
                       const manifest::Document& document, Time) { return withTrace(document, *trace, source); });
    QDialog::accept();
}

QStringList takeTables(QStringList& paths) {
    QStringList tables;
    for (const QString& path : std::exchange(paths, {}))
        (files::isTablePath(path.toStdString()) ? tables : paths) += path;
    return tables;
}

void importTables(Session& session, QStringList paths, QWidget* parent) {
    if (paths.isEmpty()) return;
    const QString path = paths.takeFirst();
    // An asker of its own, so that no other question supersedes this one.
    auto* asker = new QObject(parent);
    const auto show = [&session, path, paths, parent, asker](bool) {
        asker->deleteLater();
        auto* dialog = new CsvDialog(session, path, parent);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        QObject::connect(dialog, &QDialog::accepted, parent,
                         [&session, paths, parent] { importTables(session, paths, parent); });
        dialog->open();
    };
    session.ask(
        asker, [](const Engine&) { return true; }, show);
}

} // namespace stowage::views
