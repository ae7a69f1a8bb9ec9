#include "views/lists/finding_words.hpp"

#include "views/theme/text.hpp"

#include <numeric>

namespace stowage::views {

std::vector<int> findingsInOrder(const Frame& frame) {
    std::vector<int> order(frame.disagreements.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int index) {
        return std::pair(frame.disagreements[index].endedAt.has_value(), -frame.disagreements[index].cost);
    });
    return order;
}

QString costOf(const simulation::Disagreement& finding) {
    QString text = qstr(spoken(finding.lasted));
    if (finding.cost > 0) text = qformat("{} in {}", spokenMoney(finding.cost), spoken(finding.lasted));
    if (finding.endedAt) return text + qformat(", until {}", clockTime(*finding.endedAt));
    if (finding.costPerHour <= 0) return text + " so far";
    return text + qformat(" so far, and {} more each hour", spokenMoney(finding.costPerHour));
}

} // namespace stowage::views
