#include "engine/placement/devices/forgetful_constraints.hpp"

#include <algorithm>

namespace stowage::placement {

bool ForgetfulConstraints::matterTo(const AllocationProblem& problem) {
    const api::Release& release = problem.cluster->release();
    if (!release.does(api::Trait::DistinctFromLastOnly)) return false;
    for (const AllocationProblem::Request& request : problem.requests) {
        for (const AllocationProblem::Option& option : request.options) {
            for (const api::DeviceConstraint* constraint : option.constraints) {
                const auto hasList = [&](const AllocationProblem::Candidate& candidate) {
                    const cel::Attribute* attribute =
                        problem.offers[candidate.device]->spec->attribute(constraint->attribute);
                    return attribute && attribute->isList;
                };
                if ((constraint->distinct && option.count > 1) || (release.does(api::Trait::ConstraintsIgnoreLists) &&
                                                                   std::ranges::any_of(option.candidates, hasList)))
                    return true;
            }
        }
    }
    return false;
}

bool ForgetfulConstraints::add(const Choice& choice) {
    for (std::size_t i = 0; i < choice.option->constraints.size(); ++i) {
        if (add(choice, *choice.option->constraints[i])) continue;
        remove(choice, i);
        return false;
    }
    return true;
}

bool ForgetfulConstraints::add(const Choice& choice, const api::DeviceConstraint& constraint) {
    const api::Device& device = *m_problem.offers[choice.candidate->device]->spec;
    const cel::Attribute* attribute = device.attribute(constraint.attribute);
    if (!attribute) return false;
    State& state = m_states[{choice.request->claim, &constraint}];
    const auto equals = [attribute](const cel::Attribute* other) {
        return !other->isList && other->values == attribute->values;
    };
    if (constraint.distinct) {
        if (std::ranges::any_of(state.last, [&](const auto& last) { return attribute->isList || equals(last.second); }))
            return false;
        state.last[choice.request] = attribute;
    } else if (state.devices == 0) {
        state.first = attribute;
    } else if (attribute->isList || !equals(state.first)) {
        return false;
    }
    ++state.devices;
    return true;
}

void ForgetfulConstraints::remove(const Choice& choice, std::size_t constraints) {
    for (const api::DeviceConstraint* constraint : std::span(choice.option->constraints).first(constraints)) {
        State& state = m_states[{choice.request->claim, constraint}];
        --state.devices;
        state.last.erase(choice.request);
    }
}

} // namespace stowage::placement
