#pragma once

#include "engine/core/notice.hpp"

namespace stowage {

/// The same notice, marked as one of work that a run does not cover.
Notice leavingWorkOut(Notice notice);
/// Those that are so marked.
Notices leftOutAmong(const Notices& notices);
/// With only its file's name, for a line that has little room or is handed on.
Notice withoutFolder(Notice notice);
/// `Work is left out: FIRST (and 2 more).`, to stand beside a result; empty if none is.
std::string describeLeftOut(const Notices& notices);

} // namespace stowage
