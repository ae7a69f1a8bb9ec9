#include "engine/core/time.hpp"

#include "tests/support/catch.hpp"

using namespace stowage;
using namespace std::chrono_literals;

TEST_CASE("Durations are Go's, plus days", "[core]") {
    CHECK(parseDuration("90s").value() == 90s);
    CHECK(parseDuration("1h30m").value() == 90min);
    CHECK(parseDuration("1.5h").value() == 90min);
    CHECK(parseDuration("2d500ms").value() == 48h + 500ms);
    CHECK(parseDuration("0").value() == 0s);
    CHECK(formatDuration(48h + 61s + 500ms) == "2d1m1s500ms");
    for (const char* text : {"", "10", "h", "-1s", "1 h", "1w", "1..5s", "99999d"}) {
        CAPTURE(text);
        CHECK_FALSE(parseDuration(text).has_value());
    }
}

TEST_CASE("A timestamp honours its zone", "[core]") {
    CHECK(parseTimestamp("2001-09-09T01:46:40Z").value() == 1'000'000'000);
    CHECK(parseTimestamp("2001-09-09T03:46:40.25+02:00").value() == 1'000'000'000);
    CHECK_FALSE(parseTimestamp("2001-02-30T00:00:00Z").has_value());
    CHECK_FALSE(parseTimestamp("yesterday").has_value());
}
