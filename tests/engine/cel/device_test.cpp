#include "tests/engine/cel/outcomes.hpp"
#include "tests/support/catch.hpp"

namespace stowage::cel::test {

TEST_CASE("A selector sees the device", "[cel]") {
    checkOutcomes({
        {"driver", "device.driver == 'gpu.example.com' && !device.allowMultipleAllocations"},
        {"each kind of attribute", "$gpu.model == 'H100 80GB' && $gpu.index == 3 && $gpu.version.major() == 570"},
        {"a bool attribute by itself", "$gpu.ecc"},
        {"capacity", "$capacity.memory == quantity('80Gi')"},
        {"another domain", "device.attributes['example.com'].numa == 1"},
        {"backquotes", "device.attributes.`example.com`.numa == 1 && {'a/b c-d': true}.?`a/b c-d`.orValue(false)"},
        {"domains are separate", "has($gpu.numa) || has(device.attributes['example.com'].index)", "false"},
        {"an unknown domain is empty", "device.attributes['other.com'].size() == 0"},
        {"but is not listed", "'example.com' in device.attributes && !('other.com' in device.attributes)"},
        {"listing", "device.attributes.size() == 2 && $gpu.size() == 5 && $capacity.exists(k, k == 'cache')"},
        {"guards", "!('mig' in $gpu) && !$gpu.?mig.orValue(false) && $gpu[?'index'].hasValue()"},
        {"a list attribute", "$gpu.links == [0, 2] && 2 in $gpu.links && $gpu.links.all(n, n < 3)"},
        {"includes", "$gpu.links.includes(2) && !$gpu.links.includes(1) && $gpu.index.includes(3)"},
    });
}

TEST_CASE("A selector fails in upstream's words", "[cel]") {
    checkOutcomes({
        {"an unknown attribute", "$gpu.mig == true", "no such key: mig"},
        {"an unknown domain", "device.capacity['other.com'].memory.isInteger()", "no such key: memory"},
        {"a string against a number", "$gpu.model > 5", "no such overload"},
        {"a version has no order", "$gpu.version > 5", "no such overload: _>_"},
        {"a version against a string", "$gpu.version == '570.86.10'", "no such overload"},
        {"a function of the wrong type", "$gpu.model.major() == 1", "no such overload: major(string)"},
        {"a string result", "$gpu.model",
         "CEL result of type string could not be converted to bool: unsupported native conversion from string to "
         "'bool'"},
        {"an int result", "$gpu.index",
         "CEL result of type int could not be converted to bool: unsupported type conversion from 'int' to bool"},
    });
}

TEST_CASE("One selector answers for each device", "[cel]") {
    const std::string text = "device.allowMultipleAllocations && device.attributes.size() == 0";
    const auto selector = Selector::compile(text);
    REQUIRE(selector);
    CHECK((*selector)->expression() == text);
    CHECK((*selector)->matches({.allowMultipleAllocations = true}).value());
    CHECK_FALSE((*selector)->matches(sampleGpu()).value());
}

TEST_CASE("A version attribute must be strict", "[cel]") {
    for (const char* text : {"0.0.0", "1.2.3-rc.1", "1.2.3-0a+007"}) CHECK(isSemanticVersion(text));
    for (const char* text : {"", "1.2", "v1.2.3", "1.02.3", "1.2.3-01", "1.2.3-", "1.2.3+a..b", "1.2.3.4"})
        CHECK_FALSE(isSemanticVersion(text));
}

} // namespace stowage::cel::test
