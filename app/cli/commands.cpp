#include "app/cli/command.hpp"

namespace stowage::cli {

// Each is in the file of its name.
Command simulateCommand();
Command convertCommand();
Command snapshotCommand();
Command reviewCommand();
Command diffCommand();

std::vector<Command> allCommands() {
    return {
        simulateCommand(), convertCommand(), snapshotCommand(), reviewCommand(), diffCommand(),
    };
}

} // namespace stowage::cli
