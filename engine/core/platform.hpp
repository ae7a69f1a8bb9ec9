#pragma once

namespace stowage {

// All that is asked of Linux alone. Processes and files use POSIX.

/// Those that this process may run on, which in a container can be fewer than the machine's.
int usableCores();
/// Whether windows need a display server here, and the environment names none.
bool lacksDisplay();

} // namespace stowage
