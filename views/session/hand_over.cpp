#include "views/session/hand_over.hpp"

#include <mutex>

namespace stowage::views {

void handOver(QObject* receiver, std::function<void()> work) {
    // The thread sanitizer cannot see the lock on Qt's queue. This one shows it the same order.
    static std::mutex queue;
    const std::lock_guard posting(queue);
    auto run = [work = std::move(work)] {
        { const std::lock_guard posted(queue); }
        work();
    };
    QMetaObject::invokeMethod(receiver, std::move(run), Qt::QueuedConnection);
}

} // namespace stowage::views
