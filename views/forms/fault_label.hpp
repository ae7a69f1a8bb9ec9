#pragma once

#include "engine/core/notice.hpp"

class QLabel;

namespace stowage::views {

/// It is hidden while there are no faults.
QLabel* makeFaultLabel();
/// The first few.
void showFaults(QLabel& label, const Notices& faults, bool withLines);

} // namespace stowage::views
