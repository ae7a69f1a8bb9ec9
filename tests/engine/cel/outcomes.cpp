#include "tests/engine/cel/outcomes.hpp"

#include "engine/core/text.hpp"
#include "tests/support/catch.hpp"

namespace stowage::cel::test {
namespace {

auto compileWithNames(std::string expression) {
    expression = replaced(std::move(expression), "$gpu", "device.attributes['gpu.example.com']");
    return Selector::compile(replaced(std::move(expression), "$capacity", "device.capacity['gpu.example.com']"));
}

DeviceFacts makeSampleGpu() {
    const Name driver("gpu.example.com");
    const auto named = [driver](std::string_view id) { return QualifiedName{driver, Name(id)}; };
    return {.driver = driver,
            .attributes = {{named("model"), {Name("H100 80GB")}},
                           {{Name("example.com"), Name("numa")}, {std::int64_t{1}}},
                           {named("index"), {std::int64_t{3}}},
                           {named("ecc"), {true}},
                           {named("version"), {VersionText{Name("570.86.10")}}},
                           {named("links"), {std::int64_t{0}, std::int64_t{2}}, true}},
            .capacities = {{named("memory"), *Quantity::parse("80Gi")}, {named("cache"), *Quantity::parse("1.5Gi")}}};
}

} // namespace

const DeviceFacts& sampleGpu() {
    static const DeviceFacts kGpu = makeSampleGpu();
    return kGpu;
}

std::string outcomeOf(std::string expression, const DeviceFacts& device) {
    const auto selector = compileWithNames(std::move(expression));
    if (!selector) {
        const CompileError& error = selector.error();
        return fmt::format("refused at {}:{}: {}", error.line, error.column, error.message);
    }
    const Result<bool> verdict = (*selector)->matches(device);
    return verdict ? fmt::format("{}", *verdict) : verdict.error();
}

std::string refusalOf(std::string expression, Dialect dialect) {
    const auto selector = compileWithNames(std::move(expression));
    const std::optional<CompileError> refusal = selector ? (*selector)->refusalUnder(dialect) : selector.error();
    return refusal ? refusal->message : "taken";
}

void checkOutcomes(std::initializer_list<Case> cases) {
    for (const Case& c : cases) {
        INFO(c.name << ": " << c.expression.substr(0, 200));
        CHECK(outcomeOf(c.expression) == c.want);
    }
}

} // namespace stowage::cel::test
