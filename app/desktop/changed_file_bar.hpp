#pragma once

#include "app/desktop/file_commands.hpp"

namespace stowage::desktop {

/// Starts watching the open files, and asks what to do about a change to them that cannot simply be followed. It is
/// hidden while there is none.
QWidget* makeChangedFileBar(views::Session& session, FileCommands& files);

} // namespace stowage::desktop
