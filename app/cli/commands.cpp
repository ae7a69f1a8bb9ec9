#include "app/cli/command.hpp"

namespace stowage::cli {

// Each is in the file of its name.
Command simulateCommand();
Command explainCommand();
Command planCommand();
Command convertCommand();
Command snapshotCommand();
Command reviewCommand();
Command diffCommand();
Command checkCommand();
Command reportCommand();
Command importJobsCommand();
Command compareCommand();

std::vector<Command> allCommands() {
    return {
        simulateCommand(), explainCommand(), convertCommand(), snapshotCommand(),   reviewCommand(),
        diffCommand(),     checkCommand(),   reportCommand(),  importJobsCommand(), compareCommand(), planCommand(),
    };
}

} // namespace stowage::cli
