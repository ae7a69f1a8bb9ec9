#pragma once

#include "engine/simulation/frame.hpp"

namespace stowage::analysis::html {

/// Servers that are drawn in one box: a rack, or where there are none or too many, something wider.
struct ServerGroup {
    std::string place; ///< `zone-a › block-0`; may be empty.
    std::string name;
    std::vector<const simulation::ServerView*> servers;
};

/// At most `most` of them, in the site's order.
std::vector<ServerGroup> groupServers(const simulation::Frame& frame, std::size_t most);

} // namespace stowage::analysis::html
