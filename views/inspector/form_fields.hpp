#pragma once

#include "engine/manifest/value.hpp"

#include <functional>

namespace stowage::views {

/// One box of the Edit form: a view onto a spot in some manifests.
struct FormField {
    std::string label;
    std::string example;
    std::string text;
    /// Empty text removes the field. It takes the objects that the field was found in.
    std::function<void(std::vector<manifest::Value>&, const std::string&)> write;
};

/// The settings most often changed, for an object followed by its companions.
std::vector<FormField> formFieldsOf(const std::vector<manifest::Value>& objects);

} // namespace stowage::views
