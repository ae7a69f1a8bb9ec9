#include "views/inspector/describe.hpp"

#include "views/lists/finding_words.hpp"
#include "views/theme/text.hpp"

namespace stowage::views {

void describeDisagreements(Sheet& sheet, const Frame& frame,
                           const std::function<bool(const simulation::Disagreement&)>& wanted) {
    constexpr int kMost = 4;
    int told = 0;
    for (const int index : findingsInOrder(frame)) {
        const simulation::Disagreement& finding = frame.disagreements[index];
        if (!wanted(finding)) continue;
        if (told++ == kMost) return sheet.text("The Findings list has the others.", Tone::Muted);
        sheet.cells({{qstr(titleOf(finding.kind)), qstr(finding.story), finding.endedAt ? Tone::Muted : Tone::Bad}});
        sheet.fact(finding.cost > 0 ? "Cost" : "Lasted", costOf(finding));
        sheet.fact("Remedy", qstr(finding.remedy));
    }
}

} // namespace stowage::views
