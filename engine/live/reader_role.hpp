#pragma once

#include <string>

namespace stowage::live {

/// The ClusterRole, as YAML, that lets its user list all that a snapshot asks for.
std::string readerRole();

} // namespace stowage::live
