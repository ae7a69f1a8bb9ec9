#include "tests/views/open_session.hpp"
#include "views/palette/cards.hpp"
#include "views/session/gestures.hpp"

#include <future>
#include <set>

namespace stowage::views {
namespace {

using namespace std::chrono_literals;
using test::OpenSession;

const std::string kTwoRacks = test::poolOf("hgx-h100", 4, "nodesPerRack: 2");
const std::string kUntilOneHour =
    "---\n{apiVersion: stowage/v1, kind: Scenario, metadata: {name: s}, spec: {until: 1h}}\n";

const ManifestSource& sourceOfCard(const QString& title) {
    return std::ranges::find(workloadCards(), title, &Card::title)->source;
}

std::map<std::string, std::string> placesOf(const Frame& frame) {
    std::map<std::string, std::string> places;
    for (const simulation::PodView& pod : frame.pods)
        places[pod.name.str()] = pod.server < 0 ? "" : frame.servers[pod.server].name().str();
    return places;
}

} // namespace

TEST_CASE("In the sample, work waits for three reasons and every template has room", "[session]") {
    OpenSession sample;
    CHECK(sample.settled().time == 3h);
    using enum cluster::WaitingOn;
    std::set<cluster::WaitingOn> reasons;
    for (const simulation::WorkloadView& workload : sample.settled().workloads) reasons.insert(workload.why->waitingOn);
    CHECK(reasons == std::set{Nothing, Quota, Gang, Scheduler});

    for (const Card& workload : workloadCards()) {
        INFO(workload.title.toStdString());
        applyManifests(sample.session, workload.source);
        const int added = locate(sample.settled(), sample.session.selection()).workload;
        REQUIRE(added >= 0);
        CHECK(sample.settled().workloads[added].runningPods == workload.pods);
        sample.session.undoStack().undo();
    }
}

TEST_CASE("A drop is kept where it was aimed", "[session]") {
    OpenSession open(kTwoRacks);
    struct Case {
        std::string name;
        Selection target;
        std::set<std::string> want;
    };
    const topology::Site site = *open.settled().site;
    const Case cases[] = {
        {"a server", Selection::ofServer(Name("gpu-3")), {"gpu-3"}},
        {"a rack", Selection::ofDomain(site, site.domainOfServer[0]), {"gpu-0", "gpu-1"}},
    };
    for (const Case& c : cases) DYNAMIC_SECTION(c.name) {
            applyManifests(open.session, sourceOfCard("Inference service"), c.target);
            std::set<std::string> servers;
            for (const auto& [pod, server] : placesOf(open.settled())) servers.insert(server);
            CHECK(servers == c.want);
        }
}

TEST_CASE("Edits made in a burst all count, and undo and redo walk through them", "[session]") {
    OpenSession open(kTwoRacks);
    for (int i = 0; i < 2; ++i) applyManifests(open.session, sourceOfCard("Training job"));
    CHECK(open.settled().summary.gpusAllocated == 32);
    open.session.undoStack().undo();
    CHECK(open.settled().summary.gpusAllocated == 16);
    open.session.undoStack().undo();
    CHECK(open.session.undoStack().isClean());
    open.session.undoStack().redo();
    CHECK(open.settled().summary.gpusAllocated == 16);

    SECTION("an undo overtakes an edit that is under way") {
        applyManifests(open.session, sourceOfCard("Training job"));
        open.session.undoStack().undo();
        CHECK(open.settled().summary.gpusAllocated == 0);
        CHECK(open.session.undoStack().isClean());
    }
}

TEST_CASE("Hardware fails and is repaired at the present time", "[session]") {
    OpenSession open(kTwoRacks + kUntilOneHour);
    const topology::Site site = *open.settled().site;
    struct Case {
        std::string name;
        Selection target;
        int gpus;
    };
    const Case cases[] = {{"a GPU", Selection::ofPart(Name("gpu-0"), Name("gpu-5")), 1},
                          {"a server", Selection::ofServer(Name("gpu-0")), 8},
                          {"a rack", Selection::ofDomain(site, site.domainOfServer[0]), 16}};
    for (const Case& c : cases) DYNAMIC_SECTION(c.name) {
            open.session.select(c.target);
            perform(open.session, Gesture::Role::Health);
            CHECK(open.settled().summary.gpusFailed == c.gpus);
            open.session.seek(59min);
            CHECK(open.settled().summary.gpusFailed == 0);
            open.session.seek(2h);
            REQUIRE(open.settled().summary.gpusFailed == c.gpus);
            perform(open.session, Gesture::Role::Health);
            CHECK(open.settled().summary.gpusFailed == 0);
            CHECK(open.session.document().scenario().until == 2h);
        }
}

TEST_CASE("Bad input leaves the document as it was", "[session]") {
    OpenSession open(kTwoRacks);
    const std::string before = open.session.document().toYaml();
    const std::string badPod = "apiVersion: v1\nkind: Pod\nmetadata: {name: p}\nspec: {containers: 3}\n";
    std::string want = "bad.yaml:4";
    SECTION("opened") {
        open.session.open({open.write("bad.yaml", badPod)});
    }
    SECTION("dropped") {
        applyManifests(open.session, {.files = {open.write("bad.yaml", badPod)}});
    }
    SECTION("wrong only in the light of the rest") {
        applyManifests(open.session, {.text = QString::fromStdString(test::poolOf("no-such-machine", 1))});
        want = "no-such-machine";
    }
    CHECK(open.settled().servers.size() == 4);
    CHECK(open.session.document().toYaml() == before);
    CHECK(open.session.undoStack().count() == 0);
    REQUIRE_FALSE(open.faults.empty());
    CHECK_THAT(toString(open.faults.front()), test::mentions(want));
}

TEST_CASE("A dropped file is applied, unless it is a run of its own", "[session]") {
    OpenSession open(kTwoRacks);
    QStringList wanted;
    QObject::connect(&open.session, &Session::openWanted, [&](const QStringList& paths) { wanted = paths; });
    applyManifests(open.session, {.files = {open.write("job.yaml", sourceOfCard("Training job").text.toStdString())}});
    CHECK(open.settled().summary.gpusAllocated == 16);
    const QStringList run(open.write("run.yaml", kUntilOneHour));
    applyManifests(open.session, {.files = run});
    open.settled();
    CHECK(wanted == run);
    CHECK(open.session.undoStack().count() == 1);
}

TEST_CASE("A saved file opens with its edits, and the clock is no edit", "[session]") {
    OpenSession open(kTwoRacks + kUntilOneHour);
    applyManifests(open.session, sourceOfCard("Inference service"));
    open.session.seek(90min);
    const auto places = placesOf(open.settled());
    REQUIRE(places.size() == 4);
    CHECK_FALSE(open.save(open.folder.filePath("missing/run.yaml")));
    CHECK_FALSE(open.session.undoStack().isClean());
    REQUIRE(open.save(open.session.savePath()));
    CHECK(open.session.undoStack().isClean());

    OpenSession again;
    again.session.open(open.session.paths());
    CHECK(again.settled().time == 1h);
    CHECK(placesOf(again.settled()) == places);
}

TEST_CASE("Only a single YAML file is saved over", "[session]") {
    OpenSession open(R"({"apiVersion": "v1", "kind": "Node", "metadata": {"name": "n"}})", "cluster.json");
    CHECK(open.session.savePath().isEmpty());
    const QString yaml = open.write("one.yaml", kTwoRacks);
    for (const QStringList& paths :
         {QStringList(open.folder.path()), QStringList{yaml, open.write("two.yaml", kUntilOneHour)}}) {
        open.session.open(paths);
        open.settled();
        CHECK(open.session.paths() == paths);
        CHECK(open.session.savePath().isEmpty());
    }
}

TEST_CASE("Of several questions from one asker, only the last is answered", "[session]") {
    OpenSession open(kTwoRacks);
    QObject asker;
    std::vector<int> answers;
    std::promise<void> started;
    const auto keep = [&](int answer) { answers.push_back(answer); };
    open.session.ask(
        &asker, [&](const Engine&) { return started.set_value(), 1; }, keep);
    started.get_future().wait();
    for (const int number : {2, 3})
        open.session.ask(
            &asker, [number](const Engine&) { return number; }, keep);
    open.settled();
    CHECK(answers == std::vector{3});
}

TEST_CASE("A long job stops where it is when it is cancelled", "[session]") {
    OpenSession sample;
    std::promise<void> release;
    sample.session.ask(
        &sample.session, [&](const Engine&) { return release.get_future().wait(), 0; }, [](int) {});
    sample.session.seek(100h);
    sample.session.cancel();
    release.set_value();
    CHECK(sample.settled().time < 100h);
    sample.session.seek(100h);
    CHECK(sample.settled().time == 100h);
}

TEST_CASE("A gesture comes after the decisions that are on show", "[session]") {
    OpenSession open(kTwoRacks + kUntilOneHour);
    applyManifests(open.session, sourceOfCard("Batch job"));
    const Frame& placed = open.settled();
    CHECK(placed.time == 1h);
    open.session.select(selectionOf(placed, {.server = placed.pods.at(0).server, .part = 0}));
    perform(open.session, Gesture::Role::Health);
    CHECK(open.settled().time == 1h + 1s);
    CHECK(open.settled().pods.at(0).stuck);
}

TEST_CASE("A scrub ends on the last moment asked for", "[session]") {
    OpenSession sample;
    for (const Time time : {10min, 170min, 25min}) sample.session.seek(time);
    CHECK(sample.settled().time == 25min);
}

} // namespace stowage::views
