#pragma once

#include "engine/placement/devices/search.hpp"

namespace stowage::placement {

/// Constraints as 1.35 and 1.36 keep them, where the answer depends on the path that the search has taken.
class ForgetfulConstraints {
public:
    /// Whether the problem has a constraint that its release keeps in this way.
    static bool matterTo(const AllocationProblem& problem);

    explicit ForgetfulConstraints(const AllocationProblem& problem) : m_problem(problem) {}

    /// False if it breaks one. It is then not held, but may have made an earlier one forgotten.
    bool add(const Choice& choice);
    void remove(const Choice& choice) { remove(choice, choice.option->constraints.size()); }

private:
    struct State {
        int devices = 0;
        std::map<const AllocationProblem::Request*, const cel::Attribute*> last; ///< Of distinctAttribute.
        const cel::Attribute* first = nullptr;                                   ///< Of matchAttribute.
    };

    bool add(const Choice& choice, const api::DeviceConstraint& constraint);
    void remove(const Choice& choice, std::size_t constraints);

    const AllocationProblem& m_problem;
    std::map<std::pair<int, const api::DeviceConstraint*>, State> m_states; ///< With the claim.
};

} // namespace stowage::placement
