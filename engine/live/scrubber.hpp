#pragma once

#include "engine/manifest/syntax/value.hpp"

#include <unordered_map>

namespace stowage::live {

/// Cuts a cluster's objects down to what a snapshot keeps.
class Scrubber {
public:
    /// Null for an object that is not modelled.
    manifest::Value scrubbed(const manifest::Value& object);

private:
    /// By the revision of what was kept of a pod template, those of the whole templates that came to that.
    std::unordered_map<std::uint64_t, std::unordered_map<std::uint64_t, std::size_t>> m_variants;
};

} // namespace stowage::live
