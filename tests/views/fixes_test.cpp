#include "tests/views/open_session.hpp"
#include "views/inspector/fix_finder.hpp"
#include "views/inspector/inspector.hpp"

#include <QClipboard>
#include <QPushButton>

namespace stowage::views {
namespace {

std::string gatedPod(const char* name) {
    return fmt::format(
        "---\n{{apiVersion: v1, kind: Pod, metadata: {{name: {0}}}, spec: {{schedulingGates: [{{name: x.io/{0}}}], "
        "containers: [{{name: c, image: i}}]}}}}\n",
        name);
}

void settle(test::OpenSession& open) {
    while (!open.session.idle() || !FixFinder::of(open.session).isIdle())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

QPushButton* buttonNamed(const QWidget& parent, const QString& name) {
    for (QPushButton* button : parent.findChildren<QPushButton*>())
        if (button->accessibleName() == name) return button;
    FAIL("there is no button " << name.toStdString());
    return nullptr;
}

} // namespace

TEST_CASE("A fix is copied as a manifest, and applied as one step that can be undone", "[fixes]") {
    test::OpenSession open(test::poolOf("hgx-h100", 1) + gatedPod("one"));
    Inspector inspector(open.session);
    open.session.select(Selection::ofPod(Name("default"), Name("one")));
    settle(open);

    buttonNamed(inspector, "Copy as manifest: Lift the scheduling gate x.io/one")->click();
    const auto copied = manifest::readText(QApplication::clipboard()->text().toStdString(), "clipboard");
    REQUIRE(copied);
    CHECK(copied->manifests().at(0)->tree()["spec"]["schedulingGates"].isNull());

    buttonNamed(inspector, "Copy commands: Lift the scheduling gate x.io/one")->click();
    CHECK(QApplication::clipboard()->text().toStdString() == "kubectl patch pod/one --namespace=default --type=json -p "
                                                             R"('[{"op":"remove","path":"/spec/schedulingGates"}]')"
                                                             "\n");

    buttonNamed(inspector, "Apply: Lift the scheduling gate x.io/one")->click();
    CHECK(open.settled().pods.at(0).server == 0);
    CHECK(open.session.undoStack().count() == 1);
    open.session.undoStack().undo();
    CHECK(open.settled().pods.at(0).server == -1);
}

TEST_CASE("A search that is superseded or stopped gives no answer", "[fixes]") {
    test::OpenSession open(test::poolOf("hgx-h100", 1) + gatedPod("one") + gatedPod("two"));
    FixFinder& finder = FixFinder::of(open.session);
    std::vector<std::string> seen;
    QObject::connect(&finder, &FixFinder::changed, [&] {
        if (finder.found()) seen.push_back(finder.found()->fixes.at(0).description);
    });
    finder.follow(Selection::ofPod(Name("default"), Name("one")).key);
    finder.stop();
    settle(open);
    CHECK(seen.empty());

    finder.searchAgain();
    finder.follow(Selection::ofPod(Name("default"), Name("two")).key);
    settle(open);
    CHECK(seen == std::vector<std::string>{"Lift the scheduling gate x.io/two"});
}

} // namespace stowage::views
