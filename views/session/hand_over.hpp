#pragma once

#include <QObject>

#include <functional>

namespace stowage::views {

/// From any thread: has the receiver's thread run `work` later, unless the receiver is gone by then.
void handOver(QObject* receiver, std::function<void()> work);

} // namespace stowage::views
