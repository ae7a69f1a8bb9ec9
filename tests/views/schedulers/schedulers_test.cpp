#include "tests/views/open_session.hpp"
#include "views/compare/compare_panel.hpp"
#include "views/session/manifest_source.hpp"

#include <QAbstractItemView>
#include <QDir>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTest>

#include <algorithm>

namespace stowage::views {
namespace {

/// It takes a whole server.
std::string serverJob(std::string_view ns, std::string_view name, std::string_view at, std::string_view duration) {
    return fmt::format(
        "---\n{{apiVersion: batch/v1, kind: Job, metadata: {{name: {}, namespace: {}, annotations: "
        "{{stowage/submit-at: {}, stowage/duration: {}}}}}, spec: {{template: {{spec: {{restartPolicy: Never, "
        "containers: [{{name: main, resources: {{limits: {{nvidia.com/gpu: 4}}}}}}]}}}}}}}}\n",
        name, ns, at, duration);
}

std::string serversOf(int count) {
    return test::poolOf("l4-server", count, "deviceMode: DevicePlugin");
}

/// One team fills both servers before the other comes.
std::string borrowing() {
    return serversOf(2) + serverJob("a", "one", "0s", "4h") + serverJob("a", "two", "1m", "4h") +
           serverJob("b", "late", "1h", "1h");
}

class OpenSchedulers : public test::OpenSession {
public:
    explicit OpenSchedulers(const std::string& text) : OpenSession(text) {
        panel.show();
        press("Compare Schedulers");
    }

    void finish() {
        REQUIRE(QTest::qWaitFor(
            [this] { return session.idle() && panel.schedulers().idle() && panel.baseline().idle(); }, 60'000));
    }

    void press(const QString& text) {
        const auto buttons = panel.findChildren<QPushButton*>();
        const auto found = std::ranges::find(buttons, text, &QPushButton::text);
        REQUIRE(found != buttons.end());
        (*found)->click();
        finish();
    }

    template <typename Widget>
    Widget& named(const QString& name) {
        const auto all = panel.findChildren<Widget*>();
        const auto found = std::ranges::find(all, name, &QWidget::accessibleName);
        REQUIRE(found != all.end());
        return **found;
    }

    std::string figures(const QString& label) {
        const QAbstractItemModel& model = *named<QAbstractItemView>("Figures of each scheduler").model();
        QStringList cells;
        for (int row = 0; row < model.rowCount(); ++row)
            for (int column = 1; column < model.columnCount() && model.index(row, 0).data() == label; ++column)
                cells += model.index(row, column).data().toString();
        return cells.join(" | ").toStdString();
    }

    ComparePanel panel{session, new QWidget};
};

} // namespace

TEST_CASE("Each scheduler has a column, and the runs follow an edit", "[schedulers]") {
    OpenSchedulers open(borrowing());
    CHECK(open.figures("Pods preempted") == "0, best | 0, best | 1 | 1 | 1");
    CHECK(open.named<QPlainTextEdit>("Manifests").toPlainText().contains("MostAllocated"));

    applyManifests(open.session, {.text = QString::fromStdString(serversOf(4))});
    open.finish();
    CHECK(open.figures("Pods preempted") == "0 | 0 | 0 | 0 | 0");
    open.press("Close");
    CHECK_FALSE(open.panel.schedulers().standings());
}

TEST_CASE("An export from the window goes into a new folder, and never into one that holds something", "[schedulers]") {
    OpenSchedulers open(borrowing());
    open.panel.schedulers().exportTo(open.folder.path());
    open.finish();
    REQUIRE(open.faults.size() == 1);
    CHECK(QDir(open.folder.path()).entryList(QDir::AllEntries | QDir::NoDotAndDotDot) == QStringList("cluster.yaml"));

    open.panel.schedulers().exportTo(open.folder.filePath("out"));
    open.finish();
    CHECK(QDir(open.folder.filePath("out/kai")).entryList(QDir::Files) ==
          QStringList{"cluster.yaml", "scenario.yaml", "scheduler.yaml", "work.yaml"});
}

TEST_CASE("A scheduler's manifests can run as A, and closing that comes back to the schedulers", "[schedulers]") {
    OpenSchedulers open(borrowing());
    const QWidget& table = open.named<QAbstractItemView>("Figures of each scheduler");
    open.press("Run Beside the Document");
    CHECK(open.panel.baseline().name() == "Under kube-scheduler");
    CHECK_FALSE(table.isVisible());
    open.press("Close");
    CHECK(table.isVisible());
}

TEST_CASE("A document with no work says so in place of the figures", "[schedulers]") {
    OpenSchedulers open(serversOf(1));
    CHECK(std::ranges::any_of(open.panel.findChildren<QLabel*>(), [](const QLabel* label) {
        return label->isVisible() && label->text().contains("there is no work to compare");
    }));
}

} // namespace stowage::views
