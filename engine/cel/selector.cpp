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

class CompiledSelector final : public Selector {
public:
    explicit CompiledSelector(std::string_view expression) : m_expression(expression) {
        parse(m_expression, m_program);
        checkTypes(m_program);
        if (estimateCost(m_program) > static_cast<double>(kMostCost))
            refuse(0, "too complex, exceeds cost limit of {}", kMostCost);
        prepareLiterals(m_program);
    }

    const std::string& expression() const override { return m_expression; }

    Result<bool> matches(const DeviceFacts& device) const override {
        Context context;
        const std::span<Value> variables = context.allocate(m_program.slotCount);
        variables.front() = deviceValue(device);
        try {
            return verdictOf(Evaluator(context, variables).evaluate(*m_program.root));
        } catch (const OverBudget&) {
            return failure("operation cancelled: actual cost limit exceeded");
        }
    }

private:
    std::string m_expression;
    Program m_program;
};

} // namespace

Result<std::shared_ptr<const Selector>, CompileError> Selector::compile(std::string_view expression) {
    try {
        if (expression.size() > kMostExpressionBytes) refuse(0, "may not be more than {} bytes", kMostExpressionBytes);
        return std::make_shared<const CompiledSelector>(expression);
    } catch (const SourceError& refusal) {
        return tl::unexpected(locate(expression, refusal));
    }
}

bool isSemanticVersion(std::string_view text) {
    return versionProblem(text).empty();
}

} // namespace stowage::cel
