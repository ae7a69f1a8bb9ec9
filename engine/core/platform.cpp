#include "engine/core/platform.hpp"

#include <algorithm>
#include <cstdlib>
#include <thread>

#ifdef __linux__
#include <sched.h>
#endif

namespace stowage {

int usableCores() {
#ifdef __linux__
    if (cpu_set_t cores; sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
    return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

bool lacksDisplay() {
#ifdef __linux__
    const auto isSet = [](const char* variable) {
        const char* value = std::getenv(variable);
        return value && *value;
    };
    return !isSet("DISPLAY") && !isSet("WAYLAND_DISPLAY");
#else
    return false;
#endif
}

} // namespace stowage
