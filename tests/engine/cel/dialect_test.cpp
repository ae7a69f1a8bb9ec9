#include "tests/engine/cel/outcomes.hpp"
#include "tests/support/catch.hpp"

namespace stowage::cel::test {

TEST_CASE("Without list attributes, an attribute is no dyn", "[cel]") {
    const Case cases[] = {
        {"includes", "$gpu.model.includes('a')", "undeclared reference to 'includes'"},
        {"a macro", "$gpu.links.all(x, true)", "expression of type 'any' cannot be range of a comprehension"},
        {"format", "'%s'.format([$gpu.model]) == 'a'", "string clause can only be used on"},
        {"format, inside a list", "'%s'.format([[$gpu.index]]) == '[1]'", "string clause can only be used on"},
        {"a dyn result", "dyn(true)", "must evaluate to bool or the unknown type, not dyn"},
        {"a list with both", "[$gpu.model, dyn(1)].size() == 2", "expected type 'any' but found 'dyn'"},
    };
    for (const Case& c : cases) DYNAMIC_SECTION(c.name) {
            const std::string refusal = refusalOf(c.expression, {});
            CHECK_THAT(refusal, stowage::test::mentions(c.want));
            CHECK(refusal.ends_with("DRAListTypeAttributes"));
            CHECK(refusalOf(c.expression, {.hasListAttributes = true}) == "taken");
        }
    for (const char* expression : {"$gpu.ecc", "true ? $gpu.ecc : false", "$gpu.?ecc.orValue(false)"})
        CHECK(refusalOf(expression, {}) == "taken");
}

TEST_CASE("A refusal names the gates that would lift it", "[cel]") {
    CHECK(refusalOf("device.allowMultipleAllocations", {}) ==
          "undefined field 'allowMultipleAllocations'; it needs the feature gate DRAConsumableCapacity");
    CHECK(refusalOf("device.allowMultipleAllocations", {.hasConsumableCapacity = true}) == "taken");
    CHECK(refusalOf("dyn(device.allowMultipleAllocations)", {})
              .ends_with("DRAConsumableCapacity and DRAListTypeAttributes"));
    CHECK(refusalOf("$gpu.model.includes('a')", {.minor = 35}) == "undeclared reference to 'includes'");
    CHECK(
        refusalOf("$gpu.links.includes(x)", {}) ==
        "undeclared reference to 'includes'; with the feature gate DRAListTypeAttributes: undeclared reference to 'x'");
}

TEST_CASE("Versions of Kubernetes differ in the CEL that they take", "[cel]") {
    CHECK(refusalOf("device.`driver` == ''", {.minor = 37}) == "taken");
    CHECK(refusalOf("device.`driver` == ''", {.minor = 36}) == "unsupported syntax: '`'");
    for (const char* expression : {"matches($gpu.?model.orValue(''), 'a')", "['a'].includes('a')"}) {
        CHECK(refusalOf(expression, {.hasListAttributes = true, .minor = 36}) == "taken");
        CHECK_THAT(refusalOf(expression, {.hasListAttributes = true, .minor = 37}),
                   stowage::test::mentions("too complex"));
    }
}

} // namespace stowage::cel::test
