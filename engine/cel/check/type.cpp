#include "engine/cel/check/type.hpp"

#include "engine/cel/limits.hpp"

#include <algorithm>

namespace stowage::cel {
namespace {

bool isOpen(const Type& type) {
    return type.isDynamic() || type.kind == Kind::Variable;
}

bool isNullable(const Type& type) {
    return type.kind == Kind::Null || type.kind == Kind::Optional || type.kind == Kind::Device ||
           (type.kind >= Kind::Quantity && type.kind <= Kind::Format);
}

bool isAsGeneral(const Type& left, const Type& right) {
    return isOpen(left) ||
           (left.kind == right.kind && std::ranges::equal(left.parameters, right.parameters, isAsGeneral));
}

bool mentions(const Type& type, std::size_t variable) {
    if (type.kind == Kind::Variable) return type.variable == variable;
    return std::ranges::any_of(type.parameters, [variable](const Type& part) { return mentions(part, variable); });
}

/// Moves every variable up by `first`, and returns one past the highest.
std::size_t renumber(std::vector<Type>& types, std::size_t first) {
    std::size_t end = first;
    for (Type& type : types) {
        if (type.kind == Kind::Variable) type.variable += first;
        end = std::max(end, type.kind == Kind::Variable ? type.variable + 1 : renumber(type.parameters, first));
    }
    return end;
}

} // namespace

std::string describe(const Type& type) {
    std::string text(kindName(type.kind));
    for (const Type& part : type.parameters) text += (&part == &type.parameters.front() ? "(" : ", ") + describe(part);
    return type.parameters.empty() ? text : text + ")";
}

Type Unifier::fresh() {
    m_bindings.emplace_back();
    return {.kind = Kind::Variable, .variable = m_bindings.size() - 1};
}

std::vector<Type> Unifier::instantiate(std::vector<Type> signature) {
    m_bindings.resize(renumber(signature, m_bindings.size()));
    return signature;
}

bool Unifier::unify(std::span<const Type> left, std::span<const Type> right) {
    m_replaced.clear();
    if (std::ranges::equal(left, right, [this](const Type& one, const Type& other) { return fits(one, other, 0); }))
        return true;
    for (auto undo = m_replaced.rbegin(); undo != m_replaced.rend(); ++undo)
        m_bindings[undo->first] = std::move(undo->second);
    return false;
}

Type Unifier::join(const Type& left, const Type& right) {
    if (!unify(left, right)) return {};
    return isAsGeneral(left, right) ? left : right;
}

Type Unifier::resolve(const Type& type, bool isFinal, int depth) {
    step(depth);
    if (type.kind == Kind::Variable) {
        if (const std::optional<Type>& bound = m_bindings[type.variable]) return resolve(*bound, isFinal, depth + 1);
        return isFinal ? Type{} : type;
    }
    Type resolved{type.kind};
    for (const Type& part : type.parameters) resolved.parameters.push_back(resolve(part, isFinal, depth + 1));
    return resolved;
}

bool Unifier::fits(const Type& left, const Type& right, int depth) {
    step(depth);
    if (right.kind == Kind::Variable) return bind(right.variable, left, depth);
    if (left.kind == Kind::Variable) return bind(left.variable, right, depth);
    if (left.isDynamic() || right.isDynamic()) return true;
    if (left.kind == Kind::Type) return right.kind == Kind::Type;
    if (left.kind == Kind::Null || right.kind == Kind::Null) return isNullable(left) && isNullable(right);
    return left.kind == right.kind &&
           std::ranges::equal(left.parameters, right.parameters, [this, depth](const Type& one, const Type& other) {
               return fits(one, other, depth + 1);
           });
}

bool Unifier::bind(std::size_t variable, const Type& type, int depth) {
    Type wanted = resolve(type);
    if (wanted.kind == Kind::Variable && wanted.variable == variable) return true;
    if (m_bindings[variable]) {
        // A variable widens: once it has met int and dyn, it is dyn.
        const Type bound = resolve(*m_bindings[variable]);
        if (!fits(wanted, bound, depth + 1)) return false;
        if (!isAsGeneral(wanted, bound)) return true;
        wanted = resolve(wanted);
        if (mentions(wanted, variable)) return true;
    } else if (mentions(wanted, variable)) {
        return false;
    }
    m_replaced.emplace_back(variable, std::move(m_bindings[variable]));
    m_bindings[variable] = std::move(wanted);
    return true;
}

void Unifier::step(int depth) {
    if (++m_steps > kMostTypeSteps || depth > 2 * kMostDepth) throw TypesTooComplex{};
}

} // namespace stowage::cel
