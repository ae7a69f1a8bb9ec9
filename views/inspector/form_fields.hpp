#pragma once

#include "engine/manifest/syntax/value.hpp"
#include "engine/topology/catalogue.hpp"

#include <functional>

namespace stowage::views {

/// One box of the Edit form: a view onto a spot in some manifests.
struct FormField {
    std::string label;
    std::string example;
    std::string text;
    /// Empty text removes the field. It takes the objects that the field was found in.
    std::function<void(std::vector<manifest::Value>&, const std::string&)> write;
    std::string path;    ///< `spec.replicas`, as a fault names it.
    std::string section; ///< A heading that goes above it.
    std::string help;
    std::vector<std::string> choices; ///< If there are any, they are all that it can be.
};

/// The settings most often changed, for an object followed by its companions.
std::vector<FormField> formFieldsOf(const std::vector<manifest::Value>& objects,
                                    const topology::Catalogue& catalogue = topology::Catalogue::builtin());

// In design_fields.cpp.
std::vector<FormField> poolFields(const manifest::Value& pool, const topology::Catalogue& catalogue);
std::vector<FormField> scenarioFields(const manifest::Value& scenario);

} // namespace stowage::views
