#pragma once

#include "engine/manifest/syntax/value.hpp"

namespace stowage::analysis {

/// One difference between two forms of an object.
struct FieldChange {
    struct Step {
        std::string key; ///< Or a position in a list, once the earlier changes are made; `-` is its end.
        bool isInList = false;
        manifest::Value identity; ///< The member that tells the item from the list's others, if it has one.
    };

    std::vector<Step> path;
    manifest::Value before; ///< Null for a field or an item that is added.
    manifest::Value after;  ///< Null for one that is removed.

    /// `spec.tasks.*.replicas`
    std::string pattern() const;
    /// Whether it is at one of the space-separated patterns, or beneath one.
    bool isUnder(std::string_view patterns) const;
};

/// In the order in which they have to be made.
std::vector<FieldChange> fieldChanges(const manifest::Value& before, const manifest::Value& after);

} // namespace stowage::analysis
