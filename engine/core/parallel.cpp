#include "engine/core/parallel.hpp"

#include "engine/core/platform.hpp"

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

namespace stowage {

bool forEachInParallel(std::size_t count, const std::function<void(std::size_t)>& work,
                       const std::function<bool(double)>& keepGoing) {
    std::atomic<std::size_t> next = 0;
    std::vector<std::jthread> others;
    const std::size_t threads = count > 1 ? std::min<std::size_t>(usableCores(), count) : 1;
    while (others.size() + 1 < threads)
        others.emplace_back([&] {
            for (std::size_t index = next++; index < count; index = next++) work(index);
        });
    for (std::size_t index = next++; index < count; index = next++) {
        work(index);
        if (!keepGoing || count == 1 || keepGoing(static_cast<double>(index) / static_cast<double>(count))) continue;
        next = count;
        return false;
    }
    return true;
}

} // namespace stowage
