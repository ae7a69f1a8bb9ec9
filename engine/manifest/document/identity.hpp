#pragma once

#include "engine/manifest/document/document.hpp"

#include <unordered_map>

namespace stowage::manifest {

/// What makes one object of a document stand in for another.
struct Identity {
    api::ObjectKey key;
    std::uint64_t instance = 0; ///< Tells apart the submissions of a job, and objects that have no name.

    bool operator==(const Identity&) const = default;
};

Identity identityOf(const Manifest& manifest);
/// Whether it is of a kind that ends, and can then be submitted again under its name.
bool runsToCompletion(const api::ObjectKey& key);
/// Whether they say the same, however they are written.
bool haveSameContent(const Manifest& one, const Manifest& other);

} // namespace stowage::manifest

template <>
struct std::hash<stowage::manifest::Identity> {
    std::size_t operator()(const stowage::manifest::Identity& identity) const {
        return std::hash<stowage::api::ObjectKey>()(identity.key) * 31 + identity.instance;
    }
};

namespace stowage::manifest {

std::unordered_map<Identity, ManifestPtr> byIdentity(const Document& document);

} // namespace stowage::manifest
