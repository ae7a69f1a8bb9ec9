#include "engine/core/random.hpp"
#include "engine/manifest/edits/edits.hpp"
#include "engine/simulation/playback.hpp"
#include "tests/engine/properties/seeds.hpp"
#include "tests/engine/properties/states.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random_scenario.hpp"
#include "tests/support/runs.hpp"

namespace stowage::test {
namespace {

using manifest::Document;
using manifest::Value;
using simulation::Playback;
using simulation::Simulation;

constexpr Time kReplayEnd = std::chrono::minutes(kScenarioMinutes);

/// A notice's file and line change when the Scenario is written out again, and a run that is kept has the old ones.
std::string stateWithoutLocations(const Simulation& run) {
    std::string state = stateOf(run);
    const std::size_t notices = state.find("\"notices\":");
    state.erase(notices, state.find("\n}", notices) - notices);
    std::set<std::string> messages;
    for (const Notice& notice : run.notices()) messages.insert(notice.object + notice.message);
    for (const std::string& message : messages) state += message + "\n";
    return state;
}

/// Half of them fall on the minutes at which the generator makes things happen.
Time anyTime(Random& random) {
    if (random.chance(50)) return std::chrono::minutes(5 * random.between(0, kScenarioMinutes / 5));
    return Time(static_cast<std::int64_t>(random.below(kReplayEnd.count())));
}

Document edited(const Document& document, Time at, Random& random) {
    const Value node = Value::string("pool0-0");
    switch (random.below(4)) {
    case 0: return orThrow(withAction(document, at, "drain", node));
    case 1: return orThrow(withAction(document, at, "failNode", node));
    case 2:
        return orThrow(
            withAction(document, at, "failDevice", Value::map({{"node", node}, {"device", Value::string("gpu-0")}})));
    default:
        const Document pod = documentOf(fmt::format(
            "{{apiVersion: v1, kind: Pod, metadata: {{name: dropped{}}}, spec: {{priorityClassName: level3, "
            "containers: [{{name: main, image: work, resources: {{limits: {{cpu: 40, nvidia.com/gpu: 2}}}}}}]}}}}",
            at.count()));
        return orThrow(withApplied(document, at, {pod.manifests()[0]->tree()}));
    }
}

} // namespace

TEST_CASE("The fast path gives the same report as the plain one", "[properties]") {
    for (std::uint64_t seed = 1; seed <= seeds(100); ++seed) {
        const std::string yaml = randomScenario(seed);
        CAPTURE(seed, yaml);
        const Document document = documentOf(yaml);
        REQUIRE(difference(stateOf(runTo(document, kReplayEnd)),
                           stateOf(runTo(document, kReplayEnd, {.plain = true}))) == kSame);
    }
}

TEST_CASE("The same input gives the same bytes, also once it has been saved", "[properties]") {
    for (std::uint64_t seed = 1; seed <= seeds(40); ++seed) {
        CAPTURE(seed);
        const Document document = documentOf(randomScenario(seed));
        // Both runs are alive at once, so that no address in one is an address in the other.
        const Simulation first = runTo(document, kReplayEnd),
                         second = runTo(documentOf(randomScenario(seed)), kReplayEnd);
        REQUIRE(difference(stateOf(first), stateOf(second)) == kSame);
        REQUIRE(difference(analysis::textReport(first), analysis::textReport(second)) == kSame);
        const Simulation saved = runTo(documentOf(document.toYaml()), kReplayEnd, {.keepScores = true});
        REQUIRE(difference(stateWithoutLocations(first), stateWithoutLocations(saved)) == kSame);
    }
}

TEST_CASE("Scrubbing, and editing on the way, gives the state of running straight there", "[properties]") {
    for (std::uint64_t seed = 1; seed <= seeds(40); ++seed) {
        Random random(seed);
        std::vector<Document> versions{documentOf(randomScenario(seed))};
        const auto playback = orThrow(Playback::open(versions.back(), {}));
        for (int move = 0; move < 8; ++move) {
            switch (random.below(7)) {
            case 0: versions.push_back(edited(versions.back(), anyTime(random), random)); break;
            case 1: versions.push_back(edited(versions.back(), playback->now(), random)); break;
            case 2: versions.resize(std::max<std::size_t>(versions.size() - 1, 1)); break;
            case 3: playback->outlook(); break;
            case 4: playback->stepForward(); break;
            case 5: playback->stepBack(); break;
            default: playback->seek(kReplayEnd, [&random](Time) { return random.chance(80); });
            }
            REQUIRE(playback->replace(versions.back()).has_value());
            const Time time = anyTime(random);
            CAPTURE(seed, move, time.count());
            REQUIRE(playback->seek(time));
            REQUIRE(difference(stateWithoutLocations(playback->simulation()),
                               stateWithoutLocations(runTo(versions.back(), time))) == kSame);
        }
    }
}

TEST_CASE("Stepping back retraces the steps forward", "[properties]") {
    int steps = 0;
    for (std::uint64_t seed = 1; seed <= seeds(20); ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const Document document = documentOf(randomScenario(seed));
        const auto playback = orThrow(Playback::open(document, {}));
        playback->seek(anyTime(random) / 2);
        std::vector<std::string> trail;
        while (trail.size() < 10 && playback->stepForward()) trail.push_back(stateOf(playback->simulation()));
        for (; trail.size() > 1; ++steps) {
            trail.pop_back();
            REQUIRE(playback->stepBack());
            REQUIRE(difference(stateOf(playback->simulation()), trail.back()) == kSame);
        }
        playback->seek(kReplayEnd);
        REQUIRE(difference(stateOf(playback->simulation()), stateOf(runTo(document, kReplayEnd))) == kSame);
    }
    CHECK(steps > enough(100));
}

} // namespace stowage::test
