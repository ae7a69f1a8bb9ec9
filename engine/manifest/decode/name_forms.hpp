#pragma once

#include "engine/manifest/decode/field.hpp"

namespace stowage::manifest {

bool isSubdomain(std::string_view text);

// Each reads a name, and records a fault if the API server would not take it in that form. Empty is let through.

Name dnsLabel(const Field& field);
Name subdomain(const Field& field);
Name labelKey(const Field& field);

} // namespace stowage::manifest
