#include "engine/cel/check/checker.hpp"

#include "engine/cel/library/library.hpp"
#include "engine/cel/syntax/refusal.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

namespace stowage::cel {
namespace {

Type optionalOf(Type type) {
    return {Kind::Optional, {std::move(type)}};
}

Type domainsOf(Kind kind) {
    return {Kind::Map, {{Kind::String}, {Kind::Map, {{Kind::String}, {kind}}}}};
}

Type deviceField(const Expr& selection) {
    if (selection.name == "driver") return {Kind::String};
    if (selection.name == "attributes") return domainsOf(Kind::Dyn);
    if (selection.name == "capacity") return domainsOf(Kind::Quantity);
    if (selection.name == "allowMultipleAllocations") return {Kind::Bool};
    refuse(selection.offset, "undefined field '{}'", selection.name);
}

/// Turns what was parsed as a member of `sets` into the function `sets.contains`.
void joinNamespace(Expr& call) {
    if (!call.name.starts_with('.') || call.subject().op != Op::Variable) return;
    std::string qualified = call.subject().name + call.name;
    if (overloadsOf(qualified).empty() && !isUnsupported(qualified)) return;
    call.name = std::move(qualified);
    call.offset = call.subject().offset;
    call.args.erase(call.args.begin());
}

[[noreturn]] void refuseCall(const Expr& call, const std::vector<Type>& args) {
    const bool isMember = call.name.starts_with('.');
    const std::string name = call.name.substr(isMember ? 1 : 0);
    if (overloadsOf(name).empty() && overloadsOf("." + name).empty()) {
        if (isUnsupported(call.name)) refuse(call.offset, "Stowage does not support the function '{}'", name);
        refuse(call.offset, "undeclared reference to '{}'", name);
    }
    std::string types = isMember ? describe(args.front()) + ".(" : "(";
    for (std::size_t i = isMember ? 1 : 0; i < args.size(); ++i)
        types += describe(args[i]) + (i + 1 < args.size() ? ", " : "");
    refuse(call.offset, "found no matching overload for '{}' applied to '{})'", name, types);
}

class Checker {
public:
    explicit Checker(Program& program) : m_program(program) {}

    void run() {
        check(*m_program.root);
        for (Expr& node : m_program.nodes) node.type = m_types.resolve(node.type, true);
        const Type& result = m_program.root->type;
        if (result.kind != Kind::Bool && result.kind != Kind::Dyn)
            refuse(0, "must evaluate to bool or the unknown type, not {}", describe(result));
    }

private:
    struct Variable {
        std::string_view name;
        Type type;
    };

    const Type& check(Expr& expr) {
        expr.type = m_types.resolve(infer(expr));
        return expr.type;
    }

    /// Returns the wanted type, with its variables filled in.
    Type expect(Expr& expr, const Type& wanted) {
        if (!m_types.unify(check(expr), wanted))
            refuse(expr.offset, "expected type '{}' but found '{}'", describe(wanted), describe(expr.type));
        return m_types.resolve(wanted);
    }

    Type contentOf(Expr& optional) { return expect(optional, optionalOf(m_types.fresh())).parameters[0]; }

    Type infer(Expr& expr) {
        switch (expr.op) {
        case Op::Constant: return {expr.constant.kind};
        case Op::Variable: return variable(expr);
        case Op::Select: return selection(expr);
        case Op::Has: selection(expr); return {Kind::Bool};
        case Op::Index:
        case Op::Conditional:
        case Op::OptionalOr:
        case Op::Call: return call(expr);
        case Op::And:
        case Op::Or:
            for (Expr* term : expr.args) expect(*term, {Kind::Bool});
            return {Kind::Bool};
        case Op::List: return collection(expr, Kind::List, 1);
        case Op::Map: return collection(expr, Kind::Map, 2);
        default: return macro(expr);
        }
    }

    Type variable(Expr& expr) {
        for (expr.slot = m_scope.size(); expr.slot-- > 0;)
            if (m_scope[expr.slot].name == expr.name) return m_scope[expr.slot].type;
        for (int kind = 0; kind <= static_cast<int>(Kind::Type); ++kind) {
            if (kindName(static_cast<Kind>(kind)) != expr.name) continue;
            expr.op = Op::Constant;
            expr.constant = Value::ofType(static_cast<Kind>(kind));
            return {Kind::Type};
        }
        refuse(expr.offset, "undeclared reference to '{}'", expr.name);
    }

    Type selection(Expr& expr) {
        const Type& operand = check(expr.subject());
        const bool isInOptional = operand.kind == Kind::Optional;
        const Type& owner = isInOptional ? operand.parameters[0] : operand;
        Type field;
        if (owner.kind == Kind::Map) {
            field = owner.parameters[1];
        } else if (owner.kind == Kind::Device) {
            field = deviceField(expr);
        } else if (!settleAsDyn(owner)) {
            refuse(expr.offset, "type '{}' does not support field selection", describe(owner));
        }
        return isInOptional || expr.isOptional ? optionalOf(field) : field;
    }

    bool settleAsDyn(const Type& type) {
        return type.kind == Kind::Dyn || (type.kind == Kind::Variable && m_types.unify({}, type));
    }

    Type call(Expr& expr) {
        joinNamespace(expr);
        std::vector<Type> args;
        for (Expr* arg : expr.args) args.push_back(check(*arg));
        if (expr.name == ".or" || expr.name == ".orValue") expr.op = Op::OptionalOr;
        return chooseOverloads(expr, args);
    }

    Type chooseOverloads(Expr& expr, const std::vector<Type>& args) {
        std::optional<Type> result;
        for (const Overload& overload : overloadsOf(expr.name)) {
            const std::vector<Type> signature = m_types.instantiate(overload.signature);
            if (!m_types.unify(args, std::span(signature).first(signature.size() - 1))) continue;
            expr.overloads.push_back(&overload);
            const Type returned = m_types.resolve(signature.back());
            result = !result || *result == returned ? returned : Type{};
        }
        if (!result) refuseCall(expr, args);
        return *result;
    }

    Type collection(Expr& expr, Kind kind, std::size_t columns) {
        Type type{kind};
        for (std::size_t i = 0; i < expr.args.size(); ++i) {
            Expr& item = *expr.args[i];
            const Type found = item.isOptionalItem ? contentOf(item) : check(item);
            if (i < columns) type.parameters.push_back(found);
            if (i >= columns) type.parameters[i % columns] = m_types.join(type.parameters[i % columns], found);
        }
        while (type.parameters.size() < columns) type.parameters.push_back(m_types.fresh());
        return type;
    }

    std::vector<Type> variableTypes(Expr& expr) {
        if (expr.op == Op::Bind) return {check(expr.subject())};
        if (expr.op == Op::OptMap || expr.op == Op::OptFlatMap) return {contentOf(expr.subject())};
        const Type& range = check(expr.subject());
        if (range.kind == Kind::Map && expr.op != Op::SortBy) return range.parameters;
        if (range.kind == Kind::List)
            return {expr.variables.size() == 2 ? Type{Kind::Int} : range.parameters[0], range.parameters[0]};
        if (settleAsDyn(range)) return {Type{}, Type{}};
        refuse(expr.subject().offset, "expression of type '{}' cannot be range of a comprehension", describe(range));
    }

    Type macro(Expr& expr) {
        const std::vector<Type> types = variableTypes(expr);
        expr.slot = m_scope.size();
        for (std::size_t i = 0; i < expr.variables.size(); ++i) m_scope.push_back({expr.variables[i], types[i]});
        m_program.slotCount = std::max(m_program.slotCount, m_scope.size());
        if (expr.filter()) expect(*expr.filter(), {Kind::Bool});
        Type result = macroResult(expr, types[0]);
        m_scope.resize(expr.slot);
        return result;
    }

    Type macroResult(Expr& expr, const Type& firstVariable) {
        Expr& body = expr.body();
        switch (expr.op) {
        case Op::Bind: return check(body);
        case Op::OptMap: return optionalOf(check(body));
        case Op::OptFlatMap: return optionalOf(contentOf(body));
        case Op::TransformList: return {Kind::List, {check(body)}};
        case Op::TransformMap: return {Kind::Map, {firstVariable, check(body)}};
        case Op::TransformMapEntry: return expect(body, {Kind::Map, {m_types.fresh(), m_types.fresh()}});
        case Op::SortBy:
            if (!isOneOf(kindName(check(body).kind), kOrdered) && !settleAsDyn(body.type))
                refuse(body.offset, "cannot sort by '{}'", describe(body.type));
            return {Kind::List, {firstVariable}};
        default: return expect(body, {Kind::Bool});
        }
    }

    Program& m_program;
    Unifier m_types;
    std::vector<Variable> m_scope{{"device", {Kind::Device}}};
};

} // namespace

void checkTypes(Program& program) {
    try {
        Checker(program).run();
    } catch (const TypesTooComplex&) {
        refuse(0, "the types in this expression are too deeply nested");
    }
}

} // namespace stowage::cel
