#pragma once

#include "engine/cel/runtime/value.hpp"

#include <optional>
#include <string>
#include <vector>

namespace stowage::cel {

struct Type {
    Kind kind = Kind::Dyn;
    std::vector<Type> parameters; ///< One for a list, an optional or a type; a map's key and value.
    std::size_t variable = 0;     ///< Which, if the kind is Variable.

    bool isDynamic() const { return kind == Kind::Dyn || kind == Kind::Any; }
    bool operator==(const Type&) const = default;
};

std::string describe(const Type& type);

/// Thrown when types grow past kMostDepth or kMostTypeSteps.
struct TypesTooComplex {};

/// Works out what type variables stand for: the `A` of `A == A`, or the items of `[]`.
class Unifier {
public:
    Type fresh();
    /// A signature with its own variables replaced by fresh ones.
    std::vector<Type> instantiate(std::vector<Type> signature);
    /// Whether each type fits its counterpart. Variables are bound only if all do.
    bool unify(std::span<const Type> left, std::span<const Type> right);
    bool unify(const Type& left, const Type& right) { return unify({&left, 1}, {&right, 1}); }
    /// A type that holds values of both; dyn if they do not fit.
    Type join(const Type& left, const Type& right);
    /// With bound variables replaced; if `isFinal`, the others become dyn.
    Type resolve(const Type& type, bool isFinal = false, int depth = 0);

private:
    bool fits(const Type& left, const Type& right, int depth);
    bool bind(std::size_t variable, const Type& type, int depth);
    void step(int depth);

    std::vector<std::optional<Type>> m_bindings;
    std::vector<std::pair<std::size_t, std::optional<Type>>> m_replaced; ///< To undo a unification that fails.
    int m_steps = 0;
};

} // namespace stowage::cel
