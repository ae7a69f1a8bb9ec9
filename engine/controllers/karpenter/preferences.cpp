#include "engine/controllers/karpenter/preferences.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

using cluster::PodShape;

PodShape harden(PodShape shape) {
    for (auto* terms : {&shape.affinity, &shape.antiAffinity})
        for (api::PodAffinityTerm& term : *terms) term.weight = 0;
    for (api::SpreadConstraint& constraint : shape.spread) constraint.required = true;

    // Of node affinities only the heaviest is required at a time.
    api::NodeAffinity& affinity = shape.nodeAffinity;
    const auto heaviest = std::ranges::max_element(affinity.preferred, {}, &api::PreferredNodeTerm::weight);
    if (heaviest == affinity.preferred.end() || heaviest->term.expressions.empty()) return shape;
    if (!affinity.required) affinity.required = api::NodeSelector{{api::NodeSelectorTerm()}};
    for (api::NodeSelectorTerm& term : affinity.required->terms)
        std::ranges::copy(heaviest->term.expressions, std::back_inserter(term.expressions));
    return shape;
}

template <typename Term>
bool dropHeaviest(std::vector<Term>& terms) {
    const auto heaviest = std::ranges::max_element(terms, {}, &Term::weight);
    if (heaviest == terms.end() || heaviest->weight == 0) return false;
    terms.erase(heaviest);
    return true;
}

bool dropOne(PodShape& shape) {
    if (dropHeaviest(shape.affinity) || dropHeaviest(shape.antiAffinity) || dropHeaviest(shape.nodeAffinity.preferred))
        return true;
    const auto wish = std::ranges::find(shape.spread, false, &api::SpreadConstraint::required);
    if (wish == shape.spread.end()) return false;
    shape.spread.erase(wish);
    return true;
}

} // namespace

std::vector<PodShape> withPreferencesRequired(PodShape shape) {
    std::vector<PodShape> shapes;
    for (auto& required = shape.nodeAffinity.required; required && required->terms.size() > 1;
         required->terms.erase(required->terms.begin())) {
        PodShape first = shape;
        first.nodeAffinity.required->terms.resize(1);
        shapes.push_back(harden(std::move(first)));
    }
    for (PodShape before = shape; dropOne(shape); before = shape) shapes.push_back(harden(before));
    shapes.push_back(std::move(shape));
    return shapes;
}

bool hasPreferences(PodShape shape) {
    return dropOne(shape);
}

} // namespace stowage::controllers
