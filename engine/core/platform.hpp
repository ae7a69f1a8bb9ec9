#pragma once

namespace stowage {

// All that is asked of Linux alone. Processes and files use POSIX.

/// Whether windows need a display server here, and the environment names none.
bool lacksDisplay();

} // namespace stowage
