#include "engine/manifest/edits/edits.hpp"
#include "tests/views/open_session.hpp"
#include "views/charts/series.hpp"
#include "views/forms/form.hpp"
#include "views/header/search.hpp"
#include "views/palette/cards.hpp"
#include "views/theme/text.hpp"
#include "views/tree/topology_model.hpp"

#include <QAbstractItemModelTester>
#include <QPersistentModelIndex>
#include <QTextDocumentFragment>

namespace stowage::views {

using namespace std::chrono_literals;

TEST_CASE("Markup in a tooltip stays text", "[text]") {
    test::startApplication();
    const QString text = "<b>x</b> & <img src=y>";
    CHECK(QTextDocumentFragment::fromHtml(plainTip(text)).toPlainText() == text);
}

TEST_CASE("A chart thins its samples without losing a spike", "[charts]") {
    Frame frame{.time = 10'000s};
    for (int second = 0; second < 9000; ++second)
        frame.history.samples.append(
            {.time = std::chrono::seconds(second), .waitingWorkloads = second == 4321 ? 99 : second % 2});
    frame.history.samples.append({.time = 9000s, .waitingWorkloads = 0});

    const Stack stack = stackOf(frame, Plot::Queue, 100);
    CHECK(stack.times.size() <= 100);
    CHECK(std::ranges::is_sorted(stack.times));
    CHECK(std::ranges::max(stack.values) == std::vector{99.0});
    CHECK(stack.values.back() == std::vector{0.0});
}

TEST_CASE("Find looks at names and labels", "[find]") {
    test::OpenSession sample;
    const std::pair<std::string, Selection> cases[] = {
        {"h100-1", Selection::ofServer(Name("h100-1"))},
        {"EMBED", Selection::ofObject({Name("apps"), Name("Deployment"), Name("serving"), Name("embedder")})},
        {"pool=l4", Selection::ofServer(Name("l4-0"))},
    };
    for (const auto& [text, first] : cases) CHECK(search(sample.settled(), text, 5).at(0).target == first);
    CHECK(search(sample.settled(), "nothing like it", 5).empty());
}

TEST_CASE("The tree leads to every part, and stays put while only the pods change", "[tree]") {
    test::OpenSession sample;
    TopologyModel model;
    const QAbstractItemModelTester tester(&model, QAbstractItemModelTester::FailureReportingMode::Fatal);
    model.setFrame(sample.session.frame());
    const Selection gpu = Selection::ofPart(Name("serve-2"), Name("gpu-1"));
    const QPersistentModelIndex index = model.indexOf(locate(sample.settled(), gpu));
    CHECK(model.selectionAt(index) == gpu);
    CHECK(model.loadOf(index).failed);

    sample.session.seek(0s);
    sample.settled();
    model.setFrame(sample.session.frame());
    REQUIRE(index.isValid());
    CHECK_FALSE(model.loadOf(index).failed);
}

TEST_CASE("A gang's quorum and completions follow its count in the form", "[inspector]") {
    const auto gang = std::ranges::find(workloadCards(), "Training gang", &Card::title);
    std::vector<manifest::Value> objects = manifest::objectAndCompanions(
        gang->source.read({}).value(), {Name("batch"), Name("Job"), Name("default"), Name("gang")}, 0s);
    const std::vector<FormField> fields =
        fieldsOf(formOf(objects)->pages().at(0), objects, topology::Catalogue::builtin());
    REQUIRE(fields.at(0).text == "3");
    // As it is typed: the box is emptied first.
    for (const std::string text : {"", "1", "12"}) fields[0].write(objects, text);

    CHECK(objects.at(0)["spec"]["parallelism"] == manifest::Value::number(12));
    CHECK(objects.at(0)["spec"]["completions"] == manifest::Value::number(12));
    CHECK(objects.at(2)["spec"]["schedulingPolicy"]["gang"]["minCount"] == manifest::Value::number(12));
}

} // namespace stowage::views
