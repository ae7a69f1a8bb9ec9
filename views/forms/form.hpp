#pragma once

#include "engine/topology/catalogue.hpp"
#include "views/forms/field_path.hpp"

#include <functional>

namespace stowage::views {

class FormBuilder;

/// What a form edits: an object, then its companions.
using Objects = std::vector<manifest::Value>;

/// One box of a form.
struct FormField {
    std::string label;
    std::string example;
    std::string help;
    std::string section; ///< A heading that goes above it.
    std::size_t object = 0;
    FieldPath path;
    std::string text;
    std::vector<std::string> choices; ///< If there are any, they are all that it can be.
    /// Empty text removes the field. It takes the objects that the field was found in.
    std::function<void(Objects&, const std::string&)> write;
};

/// One tab of a form.
struct FormPage {
    const char* title = "";
    const char* about = "";
    void (*addFields)(FormBuilder&) = nullptr;
    /// These two are for a page that shows one entry of a list at a time.
    const char* list = nullptr;
    manifest::Value (*newEntry)(const topology::Catalogue&) = nullptr;
};

/// How one kind is edited.
struct Form {
    enum class Effect : std::uint8_t {
        WhereWritten, ///< Each box changes the object where it was written, as soon as it is left.
        AtPresent     ///< Apply makes the change at the time on the clock, since it may restart pods.
    };

    std::string_view group;
    std::string_view kind;
    std::vector<FormPage> (*pages)();
    Effect effect;
};

/// That of the first object. Null if its kind has none.
const Form* formOf(const Objects& objects);
/// With `entry` of its list on show, if it has a list.
std::vector<FormField> fieldsOf(const FormPage& page, const Objects& objects, const topology::Catalogue& catalogue,
                                std::size_t entry = 0);

} // namespace stowage::views
