#include "engine/core/platform.hpp"

#include <cstdlib>

namespace stowage {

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
