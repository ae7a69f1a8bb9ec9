#include "engine/core/left_out.hpp"

#include "engine/core/text.hpp"

#include <algorithm>

namespace stowage {

Notice leavingWorkOut(Notice notice) {
    notice.leavesWorkOut = true;
    return notice;
}

Notices leftOutAmong(const Notices& notices) {
    Notices leftOut;
    std::ranges::copy_if(notices, std::back_inserter(leftOut), &Notice::leavesWorkOut);
    return leftOut;
}

Notice withoutFolder(Notice notice) {
    const std::string_view path = notice.location.file.view();
    notice.location.file = Name(path.substr(path.rfind('/') + 1));
    return notice;
}

std::string describeLeftOut(const Notices& notices) {
    const Notices leftOut = leftOutAmong(notices);
    if (leftOut.empty()) return {};
    return fmt::format("Work is left out: {}{}.", printable(toString(withoutFolder(leftOut.front()))),
                       leftOut.size() > 1 ? fmt::format(" (and {} more)", leftOut.size() - 1) : "");
}

} // namespace stowage
