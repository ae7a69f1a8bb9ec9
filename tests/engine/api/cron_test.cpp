#include "engine/api/cron.hpp"

#include "tests/support/catch.hpp"

using namespace stowage;
using namespace std::chrono_literals;
using std::chrono::days;

TEST_CASE("A schedule gives its next time, from Monday 2024-01-01", "[cron]") {
    const std::tuple<const char*, Time, Time> cases[] = {
        {"* * * * *", 0s, 1min},
        {"*/15 * * * *", 16min, 30min},
        {"5/20 * * * *", 25min, 45min},
        {"0 9-17/4,22 * * *", 17h, 22h},
        {"30 2 ? * sat", 0s, days(5) + 150min},
        {"0 0 13 * 5", 0s, days(4)},         // The 13th or a Friday.
        {"0 0 */10 * 5", days(4), days(10)}, // A step makes the date a restriction.
        {"0 0 29 FEB *", 0s, days(59)},
        {"0 0 29 2 *", days(60), days(59 + 1461)},
        {"0 0 30 2 *", 0s, kNever},
        {"@weekly", 0s, days(6)},
        {"@monthly", 0s, days(31)},
        {"@yearly", 0s, days(366)},
        {"@every 90m", 10s, 90min + 10s},
    };
    for (const auto& [text, from, next] : cases) {
        CAPTURE(text);
        CHECK(api::CronSchedule::parse(text).value().after(from).count() == next.count());
    }
}

TEST_CASE("A schedule that the API server would refuse is refused", "[cron]") {
    for (const char* text : {"", "* * * *", "* * * * * *", "60 * * * *", "* * 0 * *", "* * * * 7", "*/0 * * * *",
                             "5-1 * * * *", "x * * * *", "@sometimes", "@every soon", "TZ=UTC 0 0 * * *"}) {
        CAPTURE(text);
        CHECK_FALSE(api::CronSchedule::parse(text).has_value());
    }
}
