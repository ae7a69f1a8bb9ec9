#include "engine/controllers/karpenter/refusals.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

/// In the order in which upstream looks.
std::string_view phraseFor(std::vector<Hearing> hearings) {
    using cluster::Stage;
    using enum Offerings::Obstacle;
    const auto any = [&hearings](auto holds) { return std::ranges::any_of(hearings, holds); };
    const auto failsAt = [](Stage stage) {
        return [stage](const Hearing& each) { return !each.ruling.fits() && each.ruling.stage() == stage; };
    };
    if (hearings.front().obstacle == NodeLimit) return "node limits have been exhausted for nodepool";
    const bool isRuledOut = std::ranges::all_of(hearings, failsAt(Stage::Rules));
    std::erase_if(hearings, [](const Hearing& each) { return each.obstacle == Limits || each.obstacle == NodeLimit; });
    if (hearings.empty()) return "all available instance types exceed limits for nodepool";
    if (isRuledOut)
        return any([](const Hearing& each) { return each.ruling.cause() != cluster::Cause::UntoleratedTaint; })
                   ? "incompatible requirements"
                   : "did not tolerate taint";
    if (any([](const Hearing& each) { return each.ruling.fits() && each.obstacle == None; }))
        return "minValues requirement is not met for label(s)";
    if (any([](const Hearing& each) { return each.ruling.fits(); }))
        return "no instance type has the required offering";
    if (any(failsAt(Stage::Devices)))
        return "no instance type satisfies both scheduling and dynamic resource requirements";
    if (any(failsAt(Stage::Neighbours))) return "unsatisfiable topology constraint";
    if (any(failsAt(Stage::Volumes))) return "incompatible volume requirements";
    if (!any(failsAt(Stage::Resources))) return "no instance type met all requirements";
    return any([](const Hearing& each) { return each.isLargeEnough; })
               ? "no instance type which had enough resources and the required offering met the scheduling requirements"
               : "no instance type has enough resources";
}

} // namespace

std::string wordsOfRefusal(const std::vector<std::vector<Hearing>>& byNodePool) {
    std::vector<std::string_view> phrases;
    for (const std::vector<Hearing>& hearings : byNodePool) phrases.push_back(phraseFor(hearings));
    if (phrases.empty()) return "nodepool requirements filtered out all available instance types";
    return fmt::format("{}", fmt::join(phrases, "; "));
}

} // namespace stowage::controllers
