#include "views/forms/fault_label.hpp"

#include "views/theme/text.hpp"
#include "views/theme/widgets.hpp"

#include <span>

namespace stowage::views {

QLabel* makeFaultLabel() {
    QLabel* label = makeParagraph({}, Tone::Bad, 12);
    label->setProperty("callout", true);
    label->setAccessibleName("What is wrong");
    label->hide();
    return label;
}

void showFaults(QLabel& label, const Notices& faults, bool withLines) {
    constexpr std::size_t kMost = 3;
    QStringList lines;
    for (const Notice& fault : std::span(faults).first(std::min(faults.size(), kMost)))
        lines += (withLines && fault.location.line > 0 ? qformat("Line {}: ", fault.location.line) : QString()) +
                 qstr(fault.message);
    label.setText(breakable(lines.join('\n')));
    label.setVisible(!faults.empty());
}

} // namespace stowage::views
