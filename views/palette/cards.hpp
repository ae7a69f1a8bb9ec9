#pragma once

#include "views/session/cargo.hpp"

#include <QString>

namespace stowage::views {

/// Something in the palette.
struct Card {
    QString title;
    QString detail;
    QString tip;
    int pods = 0; ///< None for a machine.
    Cargo cargo;
};

/// The files of resources/workloads/, in order of name. The first two lines of each are comments: its title, and what
/// it asks for.
const std::vector<Card>& workloadCards();
/// One for each machine. Its cargo is a pool of one rack, at the example price.
std::vector<Card> machineCards(const topology::Catalogue& catalogue);

} // namespace stowage::views
