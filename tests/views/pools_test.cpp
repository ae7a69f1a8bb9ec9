#include "engine/manifest/edits/edits.hpp"
#include "tests/views/open_form.hpp"
#include "views/canvas/outline_painter.hpp"
#include "views/canvas/viewport.hpp"
#include "views/charts/series.hpp"
#include "views/header/search.hpp"
#include "views/palette/cards.hpp"
#include "views/tree/topology_model.hpp"

#include <QComboBox>

namespace stowage::views {
namespace {

using namespace std::chrono_literals;

const Selection kPool = Selection::ofPool(Name("gpu"));

/// Three pods, each of which needs a server to itself.
const std::string kHungry = R"(---
apiVersion: apps/v1
kind: Deployment
metadata: {name: hungry}
spec:
  replicas: 3
  selector: {matchLabels: {app: hungry}}
  template:
    metadata: {labels: {app: hungry}}
    spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]}
)";

} // namespace

TEST_CASE("Every machine of the palette makes a pool, in the zone that there is", "[pools]") {
    test::OpenSession open(test::poolOf("cpu-server", 1, "zones: [east]"));
    for (const Card& card : machineCards(*open.settled().catalogue)) {
        const std::size_t before = open.settled().servers.size();
        applyManifests(open.session, card.source);
        const Frame& frame = open.settled();
        REQUIRE(open.faults.empty());
        const simulation::PoolView& pool = frame.pools.at(locate(frame, open.session.selection()).pool);
        CHECK(pool.spec().machine == card.title.toStdString());
        CHECK(pool.spec().zones == std::vector{Name("east")});
        CHECK(pool.spec().pricePerHour == frame.catalogue->find(pool.spec().machine)->examplePrice.perHour);
        CHECK(frame.servers.size() >= before + 4);
    }
}

TEST_CASE("The form of a pool changes the cluster box by box", "[pools]") {
    test::OpenForm form(test::poolOf("l4-server", 2), kPool);
    CHECK(form.enter("Servers", "6").servers.size() == 6);
    CHECK(form.enter("Servers a rack", "3").site->domains.size() == 3);
    CHECK(form.enter("Zones", "a, b").site->domains.size() == 5);
    CHECK(form.enter("Labels", "team=x, tier=1").servers[0].node->labels.valueOf(Name("tier")) == "1");
    CHECK(toString(form.enter("Taints", "gpu=yes").servers[0].node->taints.at(0)) == "gpu=yes:NoSchedule");
    CHECK(form.enter("Price, $ / h", "2.5").summary.costPerHour == 15);
    CHECK(form.enter("Spot, $ / h", "1").pools[0].spec().spot.has_value());
    CHECK_FALSE(form.enter("Spot, $ / h", "").pools[0].spec().spot.has_value());
    form.named<QComboBox>("Machine").setCurrentText("hgx-h100");
    CHECK(form.settled().summary.gpus == 48);

    CHECK(form.enter("Name", "big").servers[0].name() == "big-0");
    CHECK(form.settled().pools.size() == 1);
    CHECK(form.session.selection() == Selection::ofPool(Name("big")));
    CHECK(form.session.undoStack().count() == 10);
    form.session.undoStack().setIndex(0);
    CHECK(form.settled().servers.size() == 2);
}

TEST_CASE("A fault is shown at its box, and changes nothing", "[pools]") {
    test::OpenForm form(test::poolOf("l4-server", 2), kPool);
    form.enter("Servers", "many");
    CHECK(form.named<QLineEdit>("Servers").property("faulty").toBool());
    CHECK_FALSE(form.named<QLineEdit>("Zones").property("faulty").toBool());
    CHECK_THAT(form.named<QLabel>("What is wrong").text().toStdString(), test::mentions("spec.replicas"));
    CHECK(form.session.undoStack().count() == 0);

    CHECK(form.enter("Servers", "3").servers.size() == 3);
    CHECK_FALSE(form.named<QLineEdit>("Servers").property("faulty").toBool());
}

TEST_CASE("A machine with MIG brings a box for its layout, which a layout that cannot be marks", "[pools]") {
    test::OpenForm form(test::poolOf("l4-server", 1), kPool);
    form.named<QComboBox>("Machine").setCurrentText("hgx-h100");
    form.settled();
    form.enter("MIG layout", "7g.80gb, 7g.80gb");
    CHECK(form.isFaulty("MIG layout"));
    CHECK(form.session.undoStack().count() == 1);
}

TEST_CASE("An empty pool can be seen, found and deleted", "[pools]") {
    test::OpenSession open(test::poolOf("l4-server", 0, "maxReplicas: 3"));
    const Frame& frame = open.settled();
    const Viewport viewport(open.session.frame());
    CHECK(selectionOf(frame, viewport.at(viewport.rectOf(locate(frame, kPool)).center())) == kPool);
    CHECK(search(frame, "gpu", 5).at(0).target == kPool);
    TopologyModel tree;
    tree.setFrame(open.session.frame());
    CHECK(tree.selectionAt(tree.indexOf(locate(frame, kPool))) == kPool);

    open.session.select(kPool);
    perform(open.session, Gesture::Role::Delete);
    CHECK(open.settled().pools.empty());
}

TEST_CASE("A pool that the timeline applies is edited and deleted there", "[pools]") {
    test::OpenSession open("{apiVersion: stowage/v1, kind: Scenario, metadata: {name: s}, spec: {until: 1h, timeline: "
                           "[{at: 5m, apply: [" +
                           test::poolOf("l4-server", 2).substr(4) + "]}]}}");
    open.session.select(kPool);
    const Gesture add = gesturesFor(open.settled(), kPool).at(0);
    open.session.edit(add.title, add.edit);
    CHECK(open.settled().servers.size() == 3);
    CHECK_FALSE(open.session.document().find(kPool.key));

    perform(open.session, Gesture::Role::Delete);
    CHECK(open.settled().servers.empty());
    CHECK(open.session.document().scenario().timeline.empty());
}

TEST_CASE("A server on order stands where it will arrive", "[pools]") {
    test::OpenSession open(
        test::poolOf("l4-server", 0, "maxReplicas: 9, nodesPerRack: 2, zones: [a, b], deviceMode: DevicePlugin") +
        kHungry);
    open.session.seek(1min);
    REQUIRE(open.settled().outlines.size() == 3);
    const FramePtr waiting = open.session.frame();
    CHECK(waiting->servers.empty());
    CHECK(countdownOf(*waiting, {.readyAt = 305s}) == "4:05");
    Viewport viewport(waiting);
    std::map<Name, QRectF> places;
    for (int i = 0; i < 3; ++i) places[waiting->outlines[i].name()] = viewport.rectOf({.pool = 0, .outline = i});

    open.session.seek(10min);
    const Frame& arrived = open.settled();
    viewport.setFrame(open.session.frame());
    REQUIRE(arrived.servers.size() == 3);
    CHECK(arrived.outlines.empty());
    for (int i = 0; i < 3; ++i) CHECK(viewport.rectOf({.server = i}) == places.at(arrived.servers[i].name()));
}

TEST_CASE("A site that outgrows its columns is laid out afresh", "[layout]") {
    const SiteLayout one = layOutSite(*test::OpenSession(test::poolOf("l4-server", 1)).settled().site, 1.8);
    const QRectF grown =
        layOutSite(*test::OpenSession(test::poolOf("l4-server", 100)).settled().site, 1.8, &one).bounds();
    CHECK(grown.width() > grown.height());
}

TEST_CASE("The charts of pools add their samples up", "[charts]") {
    Frame frame{.time = 1h};
    frame.history.pools.append(
        {.time = 0s, .pool = Name("a"), .nodes = 1, .reserved = 3, .reservedInUse = 1, .costPerHour = 30});
    frame.history.pools.append({.time = 0s, .pool = Name("b"), .nodes = 1, .costPerHour = 7});
    frame.history.pools.append(
        {.time = 20min, .pool = Name("b"), .nodes = 5, .ordered = 2, .spot = 4, .costPerHour = 11});
    CHECK(stackOf(frame, Plot::PoolSizes, 100).values == std::vector<std::vector<double>>{{1, 1, 0}, {1, 5, 2}});
    CHECK(stackOf(frame, Plot::Spend, 100).values.back() == std::vector<double>{30, 11});
    CHECK(stackOf(frame, Plot::Reservations, 100).values.back() == std::vector<double>{1, 2, 4, 1});
}

} // namespace stowage::views
