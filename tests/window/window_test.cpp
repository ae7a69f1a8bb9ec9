#include "tests/window/live_window.hpp"

#include <QFile>
#include <QFileDialog>
#include <QImage>
#include <QListView>
#include <QMenu>
#include <QMessageBox>
#include <QTabBar>
#include <QTabWidget>
#include <QTemporaryDir>
#include <QTextEdit>

#include <algorithm>

namespace stowage::test {
namespace {

using views::Frame;

const QString kCluster = STOWAGE_SOURCE_DIR "/tests/window/cluster.yaml";

/// One step of the story to a function.
class Story : public LiveWindow {
public:
    const Frame& frame() const { return *session->frame(); }

    bool shows(int gpusHeld, int gpusFailed, int waiting) {
        return becomes([&] {
            const simulation::Summary& summary = frame().summary;
            return summary.gpusAllocated == gpusHeld && summary.gpusFailed == gpusFailed &&
                   summary.waitingWorkloads == waiting;
        });
    }

    QPoint onCanvas(const views::Selection& what) {
        return read([&] {
            return window->canvas().mapToGlobal(
                window->canvas().viewport().rectOf(locate(frame(), what)).center().toPoint());
        });
    }

    QPoint rowOf(const QString& listName, int row) {
        return read([&] {
            for (const QListView* list : window->findChildren<QListView*>())
                if (list->accessibleName() == listName)
                    return list->viewport()->mapToGlobal(list->visualRect(list->model()->index(row, 0)).center());
            return QPoint();
        });
    }

    /// Holds the card over a corner of the canvas until `noticed`.
    void dragToOpenCanvas(QPoint card, const std::function<bool()>& noticed) {
        const QPoint corner = read([&] { return window->canvas().mapToGlobal(QPoint(6, 40)); });
        moveTo(card);
        xdotool({"mousedown", "1"});
        for (int step = 1; step <= 8; ++step) moveTo(card + (corner - card) * step / 8);
        // The drag begins whenever the window gets to it, and only then takes note of the pointer.
        for (int nudge = 0; nudge < 1000 && !read(noticed); ++nudge) moveTo(corner + QPoint(0, nudge % 2 + 1));
    }

    void dragMachineToOpenCanvas(int row) {
        moveTo(read([&] {
            const QTabBar* tabs = window->findChild<QTabWidget*>("palette")->tabBar();
            return tabs->mapToGlobal(tabs->tabRect(1).center());
        }));
        xdotool({"click", "1"});
        REQUIRE(becomes([&] { return window->findChild<QTabWidget*>("palette")->currentIndex() == 1; }));
        dragToOpenCanvas(rowOf("Machines to add", row), [&] { return window->canvas().awaitsDrop(); });
        xdotool({"mouseup", "1"});
    }

    void dragInferenceServiceToOpenCanvas() {
        const auto& answers = window->canvas().scene().answers;
        dragToOpenCanvas(rowOf("Workloads to add", 2), [&] { return !answers.empty(); });
        REQUIRE(read([&] { return answers.size() == 2; }));
        CHECK(read([&] { return answers.at(Name("gpu-0")).fits && !answers.at(Name("cpu-0")).fits; }));
        xdotool({"mouseup", "1"});
    }

    void failFromTheMenu(const views::Selection& gpu) {
        moveTo(onCanvas(gpu));
        xdotool({"click", "3"});
        const auto menu = [] { return qobject_cast<QMenu*>(QApplication::activePopupWidget()); };
        REQUIRE(becomes([&] { return menu() != nullptr; }));
        CHECK(read([&] { return menu()->actions().front()->text().toStdString(); }) == "Fail gpu-7 of gpu-0");
        moveTo(read([&] { return menu()->mapToGlobal(menu()->actionGeometry(menu()->actions().front()).center()); }));
        xdotool({"click", "1"});
    }

    bool inspectorQuotes(const QString& words) {
        return becomes([&] {
            return std::ranges::any_of(window->findChildren<QTextEdit*>(), [&](const QTextEdit* box) {
                return box->isVisible() && box->toPlainText().contains(words);
            });
        });
    }

    void openByDialog(const QString& path) {
        press("ctrl+o");
        REQUIRE(becomes([] { return qobject_cast<QFileDialog*>(QApplication::activeModalWidget()) != nullptr; }));
        press("ctrl+a");
        xdotool({"type", path});
        xdotool({"key", "Return"});
        REQUIRE(becomes([&] { return session->paths() == QStringList(path); }));
    }

    std::vector<std::string> placements() {
        return read([&] {
            std::vector<std::string> all;
            for (const simulation::ServerView& server : frame().servers)
                for (const simulation::HoldView& hold : server.holds)
                    all.push_back(fmt::format("{} {} {}", frame().pods[hold.pod].name, server.name(),
                                              server.layout->units[hold.unit].device));
            return all;
        });
    }
};

struct Outcome {
    int status = 0;
    std::string errors;
};

Outcome runProgram(const QStringList& arguments) {
    QProcess process;
    process.start(STOWAGE_PROGRAM, arguments);
    REQUIRE(process.waitForFinished(60'000));
    REQUIRE(process.exitStatus() == QProcess::NormalExit);
    return {process.exitCode(), process.readAllStandardError().toStdString()};
}

void checkCommandLine(const QTemporaryDir& folder, const QString& saved) {
    const QString picture = folder.filePath("window.png");
    CHECK(runProgram({saved, "--screenshot", picture, "--size", "1280x720", "--theme", "dark", "--select",
                      "deployment/default/inference"})
              .status == 0);
    const QImage image(picture);
    REQUIRE(image.size() == QSize(1280, 720));
    CHECK(image.pixelColor(640, 5).lightness() < 60);

    const std::pair<QStringList, std::string> refusals[] = {
        {{folder.filePath("absent.yaml")}, "absent.yaml"},
        {{saved, "--until", "5m", "--select", "deployment/default/inference"}, "--select"},
        {{saved, "--size", "large"}, "--size"},
        {{saved, "--theme", "pink"}, "--theme"},
    };
    for (const auto& [arguments, cause] : refusals) {
        const Outcome outcome = runProgram(arguments + QStringList{"--screenshot", picture});
        CHECK(outcome.status == 2);
        CHECK_THAT(outcome.errors, mentions(cause));
    }
}

/// A process can have only one application, so this goes on in the same window.
void designAPool(Story& story) {
    const auto hasGpus = [&](int gpus) { return story.becomes([&] { return story.frame().summary.gpus == gpus; }); };
    const auto isIn = [&](const QString& box) {
        return story.becomes(
            [&] { return QApplication::focusWidget() && QApplication::focusWidget()->accessibleName() == box; });
    };
    story.press("Escape");
    story.dragMachineToOpenCanvas(2);
    REQUIRE(hasGpus(8 + 4 * 8));
    REQUIRE(isIn("Name"));
    Story::xdotool({"key", "Tab", "Tab", "Tab", "Tab", "Tab"});
    REQUIRE(isIn("Servers"));
    Story::xdotool({"key", "7", "Tab"});
    REQUIRE(hasGpus(8 + 7 * 8));
    CHECK(isIn("At least"));
}

} // namespace

TEST_CASE("Drop a workload, fail its GPU, read why it waits, undo, save, reopen and add a pool", "[window]") {
    Story story;
    const QTemporaryDir folder;
    const QString path = folder.filePath("run.yaml");
    REQUIRE(QFile::copy(kCluster, path));
    QMetaObject::invokeMethod(story.session, [&] { story.session->open({path}); });
    REQUIRE(story.shows(4, 0, 0));

    story.dragInferenceServiceToOpenCanvas();
    REQUIRE(story.shows(8, 0, 0));
    const std::vector<std::string> placed = story.placements();

    // The evicted pod keeps its GPU for its grace period, and its replacement finds no other.
    story.failFromTheMenu(views::Selection::ofPart(Name("gpu-0"), Name("gpu-7")));
    REQUIRE(story.shows(8, 1, 1));
    CHECK(story.read([&] {
        return std::ranges::count(story.frame().pods, api::Phase::Pending, &simulation::PodView::phase);
    }) == 1);
    Story::moveTo(story.rowOf("Waiting workloads", 0));
    Story::xdotool({"click", "1"});
    CHECK(story.inspectorQuotes("cannot allocate all claims"));

    story.press("ctrl+z");
    REQUIRE(story.shows(8, 0, 0));

    story.press("ctrl+q");
    REQUIRE(story.becomes([] { return qobject_cast<QMessageBox*>(QApplication::activeModalWidget()) != nullptr; }));
    story.press("Escape");
    REQUIRE(story.becomes([&] { return !QApplication::activeModalWidget() && story.window->isVisible(); }));
    story.press("ctrl+s");
    REQUIRE(story.becomes([&] { return !story.window->isWindowModified(); }));

    story.openByDialog(kCluster);
    REQUIRE(story.shows(4, 0, 0));
    story.openByDialog(path);
    CHECK(story.placements() == placed);
    checkCommandLine(folder, path);
    designAPool(story);
}

} // namespace stowage::test
