#include "engine/analysis/planner/answer.hpp"

#include <algorithm>

namespace stowage::analysis::planner {

Range<Duration> Design::wait() const {
    Range<Duration> longest;
    for (const Range<Duration>& figure : figures)
        longest = {std::max(longest.least, figure.least), std::max(longest.most, figure.most)};
    return longest;
}

bool isOnFrontier(const Design& design, const std::vector<Design>& designs) {
    const auto own = std::pair(design.costPerHour, design.wait().most);
    return !design.isHopeless && std::ranges::none_of(designs, [&own](const Design& other) {
        const auto theirs = std::pair(other.costPerHour, other.wait().most);
        return !other.isHopeless && theirs != own && theirs.first <= own.first && theirs.second <= own.second;
    });
}

} // namespace stowage::analysis::planner
