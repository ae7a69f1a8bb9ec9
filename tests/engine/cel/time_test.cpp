#include "tests/engine/cel/outcomes.hpp"
#include "tests/support/catch.hpp"

namespace stowage::cel::test {

TEST_CASE("CEL durations", "[cel]") {
    checkOutcomes({
        {"sums", "duration('1h30m') + duration('-.5s') == duration('5399500ms')"},
        {"conversions", "string(duration('1.5ms')) == '0.0015s' && int(duration('1µs')) == 1000"},
        {"whole units", "duration('90m').getHours() == 1 && duration('1.5s').getMilliseconds() == 1500"},
        {"in a list", "[duration('1s'), duration('2s')].sum() == duration('3s')"},
        {"too long", "duration('2562047h') + duration('1h') > duration('0')", "integer overflow"},
        {"a bad literal", "duration('1d') > duration('1h')", "refused at 1:10: invalid duration argument"},
        {"a bad attribute", "duration($gpu.model) > duration('1h')",
         "type conversion error from 'string' to 'google.protobuf.Duration'"},
    });
}

TEST_CASE("CEL timestamps", "[cel]") {
    checkOutcomes({
        {"the offset is kept", "string(timestamp('2020-01-01T01:00:00.50+01:00') + duration('1s')) == "
                               "'2020-01-01T01:00:01.5+01:00'"},
        {"but parts are in UTC", "timestamp('2020-01-01T01:00:00+01:00').getHours() == 0"},
        {"parts", "cel.bind(t, timestamp('2024-03-01T00:30:15.25Z'), [t.getMonth(), t.getDayOfYear(), "
                  "t.getDayOfMonth(), t.getDayOfWeek(), t.getMilliseconds()] == [2, 60, 0, 5, 250])"},
        {"in a zone", "timestamp('2024-03-01T00:30:15Z').getDate('-01:00') == 29"},
        {"in no zone", "timestamp(0).getHours('Mars/Olympus') == 0", "unknown time zone Mars/Olympus"},
        {"before 1970", "int(timestamp('1969-12-31T23:59:59.5Z')) == -1"},
        {"too late", "timestamp('9999-12-31T23:59:59Z') + duration('1s') > timestamp(0)", "timestamp overflow"},
        {"too far apart", "timestamp('9999-12-31T23:59:59Z') - timestamp(0) > duration('0')", "integer overflow"},
        {"a bad literal", "timestamp('2021-02-29T00:00:00Z') > timestamp(0)",
         "refused at 1:11: invalid timestamp argument"},
    });
}

} // namespace stowage::cel::test
