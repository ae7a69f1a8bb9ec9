#include "views/compare/schedulers/setup_page.hpp"

#include "engine/analysis/schedulers/reports.hpp"
#include "views/compare/schedulers/standings_lines.hpp"
#include "views/theme/paint.hpp"
#include "views/theme/text.hpp"
#include "views/theme/widgets.hpp"

namespace stowage::views {
namespace {

using analysis::schedulers::Loss;

constexpr std::size_t kMostObjectsNamed = 6, kMostNoticesShown = 20;

struct SetupItem {
    QString text;
    QString detail;
    Tone tone = Tone::Plain;
};

class SideTitle : public QWidget {
public:
    SideTitle(QString title, std::optional<std::size_t> side) : m_title(std::move(title)), m_side(side) {
        setFixedSize(140, 18);
        setAccessibleName(m_title);
    }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        if (m_side) paintBox(painter, middleBand(QRectF(0, 0, 10, height()), 10), colourOfSide(*m_side), {}, 3);
        paintText(painter, rect().adjusted(m_side ? 16 : 0, 0, 0, 0), m_title, {13, true});
    }

private:
    QString m_title;
    std::optional<std::size_t> m_side;
};

std::vector<SetupItem> itemsOfSentences(const std::vector<std::string>& sentences) {
    std::vector<SetupItem> items;
    for (const std::string& sentence : sentences) items.push_back({qstr(sentence)});
    return items;
}

std::vector<SetupItem> itemsOfLosses(const std::vector<Loss>& losses, const Notices& notices) {
    std::vector<SetupItem> items;
    for (const Loss& loss : losses)
        items.push_back({qstr(loss.what + "."), qstr(describeObjects(loss, kMostObjectsNamed))});
    for (const Notice& notice : std::span(notices).first(std::min(notices.size(), kMostNoticesShown)))
        items.push_back({qformat("Its run has a notice: {}", notice.message),
                         dotted({notice.object, notice.location.file.view()}),
                         notice.leavesWorkOut                ? Tone::Bad
                         : notice.severity == Severity::Info ? Tone::Muted
                                                             : Tone::Warning});
    if (notices.size() > kMostNoticesShown)
        items.push_back({qformat("{} more are in the export's comparison.txt.", notices.size() - kMostNoticesShown),
                         {},
                         Tone::Muted});
    return items;
}

} // namespace

SetupPage::SetupPage(Subject subject) : m_subject(subject) {
    setAccessibleName(subject == Subject::Setup ? "How each scheduler is set up" : "What did not translate");
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void SetupPage::setReport(const analysis::schedulers::Report& report) {
    auto* page = new QWidget;
    setSurface(page, "panel");
    auto* rows = makeLayout<QVBoxLayout>(page);
    m_count = 0;
    const auto addRow = [&](const QString& title, std::optional<std::size_t> side, std::vector<SetupItem> items) {
        m_count += items.size();
        if (items.empty() && !side) return;
        if (items.empty())
            items.push_back({report.losses.empty() ? "Everything translated." : "Nothing besides.", {}, Tone::Muted});
        auto* row = new QWidget;
        setSurface(row, "panel", "bottom");
        auto* across = makeLayout<QHBoxLayout>(row, {16, 12, 16, 6}, 12);
        auto* column = makeLayout<QVBoxLayout>(nullptr, {}, 1);
        across->addWidget(new SideTitle(title, side), 0, Qt::AlignTop);
        across->addLayout(column, 1);
        for (const SetupItem& item : items) {
            column->addWidget(makeParagraph(item.text, item.tone));
            if (!item.detail.isEmpty()) column->addWidget(makeParagraph(item.detail, Tone::Muted, 12));
            column->addSpacing(6);
        }
        rows->addWidget(row);
    };
    const bool isSetup = m_subject == Subject::Setup;
    addRow("Every scheduler", std::nullopt,
           isSetup ? itemsOfSentences(report.assumptions) : itemsOfLosses(report.losses, {}));
    for (std::size_t index = 1; index < report.sides.size(); ++index) {
        const analysis::schedulers::Side& side = report.sides[index];
        addRow(qstr(side.title), index,
               isSetup ? itemsOfSentences(side.setup) : itemsOfLosses(side.losses, side.notices));
    }
    rows->addStretch();
    setWidget(page);
}

} // namespace stowage::views
