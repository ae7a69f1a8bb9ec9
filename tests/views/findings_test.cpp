#include "engine/manifest/document/builtin_files.hpp"
#include "tests/views/open_session.hpp"
#include "views/inspector/describe.hpp"
#include "views/lists/event_words.hpp"
#include "views/lists/lists_panel.hpp"
#include "views/session/settings.hpp"

#include <QTest>

namespace stowage::views {
namespace {

using namespace std::chrono_literals;
using Kind = Sheet::Line::Kind;

const Selection kModel = Selection::ofObject({Name("apps"), Name("Deployment"), Name("default"), Name("model")});

std::vector<std::string> captionsOn(const Sheet& sheet) {
    std::vector<std::string> captions;
    for (const Sheet::Line& line : sheet.lines)
        for (const Sheet::Cell& cell : line.cells)
            if (line.kind == Kind::Cells) captions.push_back(cell.caption.toStdString());
    return captions;
}

} // namespace

TEST_CASE("The inspector names a disagreement, and shows the pool that it is over", "[findings]") {
    test::OpenSession open;
    open.session.openSample("samples/disagreements/claims-not-looked-at.yaml");
    const Sheet waiting = open.answerTo([](const Engine& engine) { return describe(engine, kModel); });
    CHECK(captionsOn(waiting) ==
          std::vector<std::string>{std::string(titleOf(simulation::Disagreement::Kind::ClaimsNotLookedAt)), "Quota",
                                   "Scheduler", "Autoscaler", "Autoscaler: yes", "Scheduler: no"});
    const auto cost = std::ranges::find(waiting.lines, "Cost", &Sheet::Line::label);
    REQUIRE(cost != waiting.lines.end());
    CHECK_THAT(cost->value.toStdString(), test::mentions("$4.60 more each hour"));

    setDraAware(open.session, true);
    const Sheet running = open.answerTo([](const Engine& engine) { return describe(engine, kModel); });
    CHECK(captionsOn(running).empty());
    const auto nodes = std::ranges::find_if(running.lines, [](const Sheet::Line& line) {
        return line.kind == Kind::Step && line.label.contains("ordered");
    });
    REQUIRE(nodes != running.lines.end());
    CHECK(nodes->cells.at(0).text == "5 min");
}

TEST_CASE("Each sample of a disagreement has a finding that selects its subject", "[findings]") {
    test::OpenSession open;
    ListsPanel lists(open.session);
    lists.setCurrentIndex(3);
    lists.show();
    auto* findings = qobject_cast<RowList*>(lists.currentWidget());
    for (const manifest::BuiltinFile& file : manifest::builtinFilesUnder("samples/disagreements/")) {
        INFO(file.path);
        open.session.openSample(file.path);
        const Frame& frame = open.settled();
        REQUIRE(findings->model()->rowCount() > 0);
        QTest::mouseClick(findings->viewport(), Qt::LeftButton, {}, {40, 10});
        CHECK(locate(frame, open.session.selection()) != Located());
    }
}

TEST_CASE("A spot server can be taken back, and no other", "[pools]") {
    test::OpenSession open(test::poolOf("l4-server", 2, "spot: {pricePerHour: 1, stock: 1}, pricePerHour: 4"));
    const FramePtr frame = open.session.frame();
    std::vector<Gesture> offered;
    for (const simulation::ServerView& server : frame->servers)
        for (const Gesture& gesture : gesturesFor(*frame, Selection::ofServer(server.name())))
            if (gesture.label.contains("spot")) offered.push_back(gesture);
    REQUIRE(offered.size() == 1);

    open.session.edit(offered[0].title, offered[0].edit);
    int taken = 0;
    for (const cluster::Event& event : open.settled().history.events)
        taken +=
            event.type == cluster::EventType::SpotReclaimed && wordsFor(event.type).topic == EventWords::Topic::Scaling;
    CHECK(taken == 1);
}

} // namespace stowage::views
