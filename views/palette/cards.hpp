#pragma once

#include "views/session/manifest_source.hpp"

#include <QString>

namespace stowage::views {

/// Something in the palette.
struct Card {
    QString title;
    QString detail;
    QString tip;
    int pods = 0; ///< None for a machine.
    ManifestSource source;
};

/// The files of resources/workloads/, in order of name. The first two lines of each are comments: its title, and what
/// it asks for.
const std::vector<Card>& workloadCards();
/// One for each machine. Its source is a pool of one rack, at the example price.
std::vector<Card> machineCards(const topology::Catalogue& catalogue);

} // namespace stowage::views
