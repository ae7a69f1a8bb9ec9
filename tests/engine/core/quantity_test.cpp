#include "engine/core/quantity.hpp"

#include "tests/support/catch.hpp"

using namespace stowage;

TEST_CASE("A quantity rounds up to millis and units, and has a canonical spelling", "[core]") {
    struct Case {
        std::string text;
        std::int64_t millis, units;
        std::string canonical;
    };
    const Case cases[] = {
        {"500m", 500, 1, "500m"},
        {"0.5", 500, 1, "500m"},
        {".5", 500, 1, "500m"},
        {"7909500u", 7910, 8, "7909500u"},
        {"7910001u", 7911, 8, "7910001u"},
        {"1.5Gi", 1610612736000, 1610612736, "1536Mi"},
        {"0.078125Ti", 85899345920000, 85899345920, "80Gi"},
        {"85e9", 85000000000000, 85000000000, "85e9"},
        {"1000", 1000000, 1000, "1k"},
        {"+2E3", 2000000, 2000, "2e3"},
        {"-1.5", -1500, -2, "-1500m"},
        {"0.0000000001", 1, 1, "1n"},
        {"0Gi", 0, 0, "0"},
    };
    for (const Case& c : cases) DYNAMIC_SECTION(c.text) {
            const Quantity quantity = Quantity::parse(c.text).value();
            CHECK(quantity.millis() == c.millis);
            CHECK(quantity.units() == c.units);
            CHECK(quantity.toString() == c.canonical);
        }
}

TEST_CASE("What Kubernetes refuses as a quantity is refused", "[core]") {
    for (const char* text : {"", "1GB", "1 Gi", "1K", "1gi", "1.2.3", "1e", "1e1.5", "--1"}) {
        CAPTURE(text);
        CHECK_FALSE(Quantity::parse(text).has_value());
    }
}

TEST_CASE("A quantity beyond 64 bits stops at the limit", "[core]") {
    CHECK(Quantity::parse("100Ei")->units() == INT64_MAX);
    CHECK(Quantity::parse("1e999")->millis() == INT64_MAX);
}
