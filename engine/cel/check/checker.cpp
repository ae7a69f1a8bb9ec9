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

Type deviceField(const Expr& selection, Dialect dialect) {
    if (selection.name == "driver") return {Kind::String};
    if (selection.name == "attributes") return domainsOf(dialect.hasListAttributes ? Kind::Dyn : Kind::Any);
    if (selection.name == "capacity") return domainsOf(Kind::Quantity);
    if (selection.name == "allowMultipleAllocations" && dialect.hasConsumableCapacity) return {Kind::Bool};
    refuse(selection.offset, "undefined field '{}'", selection.name);
}

/// Turns what was parsed as a member of `sets` into the function `sets.contains`.
void joinNamespace(Expr& call) {
    if (!call.name.starts_with('.') || call.subject().op != Op::Variable) return;
    std::string qualified = call.subject().name + call.name;
    if (overloadsOf(qualified).empty()) return;
    call.name = std::move(qualified);
    call.offset = call.subject().offset;
    call.args.erase(call.args.begin());
}

/// The dotted name that a chain of selections spells; empty if it starts with no plain name.
std::string dottedName(const Expr& expr) {
    if (expr.op == Op::Variable) return expr.name;
    if (expr.op != Op::Select || expr.isOptional) return {};
    const std::string owner = dottedName(expr.subject());
    return owner.empty() ? owner : owner + "." + expr.name;
}

/// Makes a constant of the name of a type, if `name` is one that an expression can write.
bool becomeTypeName(Expr& expr, std::string_view name) {
    for (int number = 0; number <= static_cast<int>(Kind::Cidr); ++number) {
        const auto kind = static_cast<Kind>(number);
        if (kindName(kind) != name || kind == Kind::Quantity || kind == Kind::Semver) continue;
        expr.op = Op::Constant;
        expr.constant = Value::ofType(kind);
        expr.args.clear();
        return true;
    }
    return false;
}

Type typeOfTypeName(const Expr& name) {
    Type named{static_cast<Kind>(name.constant.integer)};
    named.parameters.resize(named.kind == Kind::Map                                    ? 2
                            : named.kind == Kind::List || named.kind == Kind::Optional ? 1
                                                                                       : 0);
    return {Kind::Type, {named}};
}

bool isDeclared(std::string_view function, Dialect dialect) {
    if (function == ".includes") return dialect.hasListAttributes;
    // An API server takes a library in new expressions from one release after the one that brought it.
    return dialect.minor >= 35 || !isOneOf(function, ".slice .flatten .distinct .reverse .sort .sortBy lists.range");
}

[[noreturn]] void refuseUndeclared(const Expr& call) {
    refuse(call.offset, "undeclared reference to '{}'", call.name.substr(call.name.starts_with('.') ? 1 : 0));
}

[[noreturn]] void refuseCall(const Expr& call, const std::vector<Type>& args) {
    const bool isMember = call.name.starts_with('.');
    const std::string name = call.name.substr(isMember ? 1 : 0);
    if (overloadsOf(name).empty() && overloadsOf("." + name).empty()) refuseUndeclared(call);
    std::string types = isMember ? describe(args.front()) + ".(" : "(";
    for (std::size_t i = isMember ? 1 : 0; i < args.size(); ++i)
        types += describe(args[i]) + (i + 1 < args.size() ? ", " : "");
    refuse(call.offset, "found no matching overload for '{}' applied to '{})'", name, types);
}

class Checker {
public:
    Checker(Program& program, Dialect dialect) : m_program(program), m_dialect(dialect) {}

    void run() {
        check(*m_program.root);
        for (Expr& node : m_program.nodes) node.type = m_types.resolve(node.type, true);
        const Type& result = m_program.root->type;
        if (result.kind != Kind::Bool && result.kind != (m_dialect.hasListAttributes ? Kind::Dyn : Kind::Any))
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
        if (becomeTypeName(expr, expr.name)) return typeOfTypeName(expr);
        refuse(expr.offset, "undeclared reference to '{}'", expr.name);
    }

    Type selection(Expr& expr) {
        if (expr.isBackquoted && m_dialect.minor < 37) refuse(expr.offset, "unsupported syntax: '`'");
        if (becomeTypeName(expr, dottedName(expr))) return typeOfTypeName(expr);
        const Type& operand = check(expr.subject());
        const bool isInOptional = operand.kind == Kind::Optional;
        const Type& owner = isInOptional ? operand.parameters[0] : operand;
        Type field;
        if (owner.kind == Kind::Map) {
            field = owner.parameters[1];
        } else if (owner.kind == Kind::Device) {
            field = deviceField(expr, m_dialect);
        } else if (!settleAsDyn(owner)) {
            refuse(expr.offset, "type '{}' does not support field selection", describe(owner));
        }
        return isInOptional || expr.isOptional ? optionalOf(field) : field;
    }

    bool settleAsDyn(const Type& type) {
        return type.isDynamic() || (type.kind == Kind::Variable && m_types.unify({}, type));
    }

    Type call(Expr& expr) {
        joinNamespace(expr);
        if (!isDeclared(expr.name, m_dialect)) refuseUndeclared(expr);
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
            if (!result || !result->isDynamic()) result = !result || *result == returned ? returned : Type{};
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
        if (range.kind != Kind::Any && settleAsDyn(range)) return {Type{}, Type{}};
        refuse(expr.subject().offset, "expression of type '{}' cannot be range of a comprehension", describe(range));
    }

    Type macro(Expr& expr) {
        if (!isDeclared(expr.name, m_dialect)) refuseUndeclared(expr);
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
    Dialect m_dialect;
    Unifier m_types;
    std::vector<Variable> m_scope{{"device", {Kind::Device}}};
};

} // namespace

void checkTypes(Program& program, Dialect dialect) {
    try {
        Checker(program, dialect).run();
    } catch (const TypesTooComplex&) {
        refuse(0, "the types in this expression are too deeply nested");
    }
}

} // namespace stowage::cel
