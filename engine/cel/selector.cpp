#include "engine/cel/selector.hpp"

#include "engine/cel/check/checker.hpp"
#include "engine/cel/check/estimate.hpp"
#include "engine/cel/check/literals.hpp"
#include "engine/cel/runtime/evaluator.hpp"
#include "engine/cel/runtime/maps.hpp"
#include "engine/cel/runtime/version.hpp"
#include "engine/cel/syntax/parser.hpp"
#include "engine/cel/syntax/refusal.hpp"
#include "engine/core/utf8.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <tuple>

namespace stowage::cel {
namespace {

/// Each of upstream's types words its refusal to become a Go bool differently.
std::string conversionProblem(Kind kind) {
    switch (kind) {
    case Kind::String: return "unsupported native conversion from string to 'bool'";
    case Kind::Int:
    case Kind::Uint: return fmt::format("unsupported type conversion from '{}' to bool", kindName(kind));
    case Kind::Double: return "type conversion error from Double to 'bool'";
    case Kind::Bytes: return "type conversion error from Bytes to 'bool'";
    case Kind::Quantity: return "type conversion error from 'Quantity' to 'bool'";
    case Kind::Semver: return "type conversion error from 'Semver' to 'bool'";
    case Kind::Duration: return "type conversion error from 'Duration' to 'bool'";
    case Kind::Timestamp: return "type conversion error from 'Timestamp' to 'bool'";
    case Kind::Ip: return "type conversion error from 'IP' to 'bool'";
    case Kind::Cidr: return "type conversion error from 'CIDR' to 'bool'";
    case Kind::Url: return "type conversion error from 'URL' to 'bool'";
    case Kind::Format: return "type conversion error from 'Format' to 'bool'";
    case Kind::Null: return "type conversion error from 'null_type' to 'bool'";
    case Kind::Type: return "type conversion not supported for 'type'";
    default: return fmt::format("type conversion error from {} to 'bool'", kindName(kind));
    }
}

Result<bool> verdictOf(const Value& result) {
    if (result.isError()) return failure(std::string(result.text()));
    Value inner = result;
    while (inner.kind == Kind::Optional && inner.size > 0) inner = inner.items().front();
    if (inner.kind == Kind::Bool) return inner.is(true);
    return failure(
        fmt::format("CEL result of type {} could not be converted to bool: {}", kindName(result.kind),
                    inner.kind == Kind::Optional ? "optional.none() dereference" : conversionProblem(inner.kind)));
}

CompileError locate(std::string_view expression, const SourceError& refusal) {
    const std::string_view before = expression.substr(0, refusal.offset);
    const std::size_t lineBreak = before.rfind('\n');
    const std::string_view line = lineBreak == std::string_view::npos ? before : before.substr(lineBreak + 1);
    return {.line = 1 + static_cast<int>(std::ranges::count(before, '\n')),
            .column = 1 + static_cast<int>(countCharacters(line)),
            .message = refusal.message};
}

Result<std::unique_ptr<Program>, CompileError> build(std::string_view expression, Dialect dialect) {
    auto program = std::make_unique<Program>();
    try {
        if (expression.size() > kMostExpressionBytes) refuse(0, "may not be more than {} bytes", kMostExpressionBytes);
        parse(expression, *program);
        checkTypes(*program, dialect);
        // The cost is that of the expression as written, and is the last thing that upstream complains of.
        const double cost = estimateCost(*program, dialect.minor);
        prepareLiterals(*program);
        if (cost > static_cast<double>(kMostCost)) refuse(0, "too complex, exceeds cost limit of {}", kMostCost);
    } catch (const SourceError& refusal) {
        return tl::unexpected(locate(expression, refusal));
    }
    return program;
}

/// The end of a message: the fewest gates that would make the expression compile, if any would.
std::string gateAdvice(std::string_view expression, Dialect dialect) {
    const bool canAddLists = !dialect.hasListAttributes && dialect.minor >= 36;
    const bool canAddCapacity = !dialect.hasConsumableCapacity;
    if (canAddCapacity && build(expression, {dialect.hasListAttributes, true, dialect.minor}))
        return "; it needs the feature gate DRAConsumableCapacity";
    if (canAddLists && build(expression, {true, dialect.hasConsumableCapacity, dialect.minor}))
        return "; it needs the feature gate DRAListTypeAttributes";
    if (canAddLists && canAddCapacity && build(expression, {true, true, dialect.minor}))
        return "; it needs the feature gates DRAConsumableCapacity and DRAListTypeAttributes";
    return {};
}

/// What an API server with default gates says, and what would remain if the gate were the cause of that.
CompileError refusalByAll(std::string_view expression, const CompileError& withLists) {
    const auto program = build(expression, {false, true});
    if (program) return withLists;
    CompileError refusal = program.error();
    if (refusal.line != withLists.line || refusal.column != withLists.column)
        refusal.message += "; with the feature gate DRAListTypeAttributes: " + withLists.message;
    return refusal;
}

class CompiledSelector final : public Selector {
public:
    CompiledSelector(std::string_view expression, std::unique_ptr<Program> program)
        : m_expression(expression), m_program(std::move(program)) {}

    const std::string& expression() const override { return m_expression; }

    std::optional<CompileError> refusalUnder(Dialect dialect) const override {
        const std::scoped_lock lock(m_mutex);
        const std::tuple key{dialect.hasListAttributes, dialect.hasConsumableCapacity, dialect.minor};
        if (const auto known = m_refusals.find(key); known != m_refusals.end()) return known->second;
        std::optional<CompileError> refusal;
        if (const auto program = build(m_expression, dialect); !program) {
            refusal = program.error();
            refusal->message += gateAdvice(m_expression, dialect);
        }
        return m_refusals[key] = refusal;
    }

    Result<bool> matches(const DeviceFacts& device) const override {
        Context context;
        const std::span<Value> variables = context.allocate(m_program->slotCount);
        variables.front() = deviceValue(device);
        try {
            return verdictOf(Evaluator(context, variables).evaluate(*m_program->root));
        } catch (const OverBudget&) {
            return failure("operation cancelled: actual cost limit exceeded");
        }
    }

private:
    std::string m_expression;
    std::unique_ptr<const Program> m_program;
    mutable std::mutex m_mutex;
    mutable std::map<std::tuple<bool, bool, int>, std::optional<CompileError>> m_refusals;
};

} // namespace

Result<std::shared_ptr<const Selector>, CompileError> Selector::compile(std::string_view expression) {
    // Gates only add to what compiles, but the older estimate is at times the lower.
    auto program = build(expression, {true, true});
    if (!program)
        if (auto older = build(expression, {true, true, 36})) program = std::move(older);
    if (!program) return tl::unexpected(refusalByAll(expression, program.error()));
    return std::make_shared<const CompiledSelector>(expression, std::move(*program));
}

bool isSemanticVersion(std::string_view text) {
    return versionProblem(text).empty();
}

} // namespace stowage::cel
