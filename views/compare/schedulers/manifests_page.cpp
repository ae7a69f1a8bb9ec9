#include "views/compare/schedulers/manifests_page.hpp"

#include "views/theme/text.hpp"
#include "views/theme/widgets.hpp"

#include <QComboBox>
#include <QPlainTextEdit>
#include <QPushButton>

#include <algorithm>

namespace stowage::views {
namespace {

/// Laying out more would hold the window up.
constexpr std::size_t kMostTextShown = 256 << 10;

void refill(QComboBox& box, const QStringList& items, const QString& atFirst) {
    const QString former = box.count() > 0 ? box.currentText() : atFirst;
    box.clear();
    box.addItems(items);
    box.setCurrentIndex(std::max(0, box.findText(former)));
}

} // namespace

ManifestsPage::ManifestsPage()
    : m_sides(new QComboBox), m_files(new QComboBox), m_size(makeLabel({}, Tone::Muted, 12)),
      m_text(new QPlainTextEdit) {
    m_sides->setAccessibleName("Scheduler");
    m_files->setAccessibleName("File");
    m_text->setAccessibleName("Manifests");
    m_text->setReadOnly(true);
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_text->setFont(codeFont());
    m_text->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_text->document()->setDocumentMargin(8);
    m_size->setMinimumWidth(1);
    auto* beside = new QPushButton("Run Beside the Document");
    beside->setToolTip("Make these manifests A, and follow both clusters on the time bar");
    auto* controls = makeLayout<QHBoxLayout>(nullptr, {}, 6);
    for (QComboBox* box : {m_sides, m_files}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        controls->addWidget(box);
    }
    controls->addSpacing(4);
    controls->addWidget(m_size, 1);
    controls->addWidget(beside);
    auto* layout = makeLayout<QVBoxLayout>(this, {14, 10, 14, 12}, 8);
    layout->addLayout(controls);
    layout->addWidget(m_text, 1);
    connect(m_sides, &QComboBox::activated, this, &ManifestsPage::showFiles);
    connect(m_files, &QComboBox::activated, this, &ManifestsPage::showText);
    connect(beside, &QPushButton::clicked, this,
            [this] { Q_EMIT besideWanted(m_standings, m_sides->currentIndex() + 1); });
}

void ManifestsPage::setStandings(StandingsPtr standings) {
    m_standings = std::move(standings);
    if (!m_standings) return m_text->clear();
    QStringList titles;
    for (const analysis::schedulers::Side& side : std::span(m_standings->sides).subspan(1)) titles += qstr(side.title);
    refill(*m_sides, titles, {});
    showFiles();
}

void ManifestsPage::showFiles() {
    QStringList names;
    for (const auto& file : m_standings->sides[m_sides->currentIndex() + 1].files) names += qstr(file.name);
    refill(*m_files, names, "scheduler.yaml");
    showText();
}

void ManifestsPage::showText() {
    const std::string_view whole = *m_standings->sides[m_sides->currentIndex() + 1].files[m_files->currentIndex()].text;
    const std::string_view shown =
        whole.size() <= kMostTextShown ? whole : whole.substr(0, whole.substr(0, kMostTextShown).rfind('\n') + 1);
    const auto lines = [](std::string_view text) { return spokenCount(std::ranges::count(text, '\n'), "line"); };
    m_size->setText(shown.size() == whole.size()
                        ? qstr(lines(whole))
                        : qformat("The first {} of {}. Export has all.", lines(shown), lines(whole)));
    m_text->setPlainText(qstr(shown));
}

} // namespace stowage::views
