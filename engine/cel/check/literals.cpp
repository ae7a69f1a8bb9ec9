#include "engine/cel/check/literals.hpp"

#include "engine/cel/library/format.hpp"
#include "engine/cel/library/library.hpp"
#include "engine/cel/library/regex.hpp"
#include "engine/cel/runtime/evaluator.hpp"
#include "engine/cel/syntax/refusal.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

namespace stowage::cel {
namespace {

bool isConstant(const Expr* expr) {
    return expr->op == Op::Constant;
}

const Type& itemType(const Expr& item) {
    return item.isOptionalItem && item.type.kind == Kind::Optional ? item.type.parameters[0] : item.type;
}

void refuseMixedItems(const Expr& collection) {
    const std::size_t columns = collection.op == Op::Map ? 2 : 1;
    for (std::size_t i = columns; i < collection.args.size(); ++i) {
        const Type& first = itemType(*collection.args[i % columns]);
        const Expr& item = *collection.args[i];
        if (itemType(item) != first)
            refuse(item.offset, "expected type '{}' but found '{}'", describe(first), describe(itemType(item)));
    }
}

void addKinds(const Expr& expr, FormatArgument& kinds) {
    kinds.push_back(expr.type.kind);
    if (expr.op != Op::List && expr.op != Op::Map) return;
    for (const Expr* member : expr.args) addKinds(*member, kinds);
}

void checkFormatCall(const Expr& call) {
    if (!isConstant(call.args[0]) || call.args[1]->op != Op::List) return;
    std::vector<FormatArgument> kinds;
    for (const Expr* item : call.args[1]->args) addKinds(*item, kinds.emplace_back());
    const std::string problem = formatProblem(call.subject().constant.text(), kinds);
    if (!problem.empty()) refuse(call.offset, "{}", problem);
}

void preparePattern(Expr& call) {
    const Expr& text = *call.args[1];
    if (!isConstant(&text) || text.constant.kind != Kind::String) return;
    auto pattern = compilePattern(text.constant.text());
    if (!pattern) refuse(text.offset, "invalid regular expression: {}", pattern.error());
    call.pattern = std::move(*pattern);
}

void becomeConstant(Expr& expr, const Value& value) {
    expr.op = Op::Constant;
    expr.constant = value;
    expr.args.clear();
}

void fold(Expr& expr, Context& constants) {
    if (!std::ranges::all_of(expr.args, isConstant)) return;
    // Upstream converts constants as it compiles, but reads a quantity or a version only when it gets there.
    const bool isConversion =
        expr.op == Op::Call && isOneOf(expr.name, "bool bytes double int duration string timestamp type uint");
    if (expr.op == Op::Call && !isConversion && !isOneOf(expr.name, "quantity semver dyn")) return;
    const Value value = Evaluator(constants, {}).evaluate(expr);
    if (value.isError() && isOneOf(expr.name, "duration timestamp"))
        refuse(expr.subject().offset, "invalid {} argument", expr.name);
    if (value.isError() && isConversion) refuse(expr.offset, "{}", value.text());
    if (!value.isError()) becomeConstant(expr, value);
}

void prepareCall(Expr& call, Context& constants) {
    if (call.overloads.front()->cost == Cost::Regex) preparePattern(call);
    // Upstream answers `x in []` without evaluating x.
    if (call.name == "@in" && isConstant(call.args[1]) && call.args[1]->type.kind == Kind::List &&
        call.args[1]->constant.size == 0)
        return becomeConstant(call, Value::ofBool(false));
    fold(call, constants);
}

void prepare(Expr& expr, Context& constants, bool mayMix) {
    const bool isFormat = expr.op == Op::Call && expr.name == ".format";
    const bool isCollection = expr.op == Op::List || expr.op == Op::Map;
    if (isFormat) checkFormatCall(expr);
    if (isCollection && !mayMix) refuseMixedItems(expr);
    for (Expr* arg : expr.args) prepare(*arg, constants, mayMix || isFormat);
    if (isCollection) fold(expr, constants);
    if (expr.op == Op::Call) prepareCall(expr, constants);
}

} // namespace

void prepareLiterals(Program& program) {
    try {
        prepare(*program.root, program.constants, false);
    } catch (const OverBudget&) {
        refuse(0, "the literals in this expression are too deeply nested");
    }
}

} // namespace stowage::cel
