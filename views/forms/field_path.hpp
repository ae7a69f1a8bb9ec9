#pragma once

#include "engine/manifest/syntax/value.hpp"

namespace stowage::views {

/// The way from the top of an object to one of its fields, which need not be there.
class FieldPath {
public:
    FieldPath() = default;
    /// Keys with dots between them: `spec.spot.stock`.
    FieldPath(const char* keys);

    /// One member, whatever its key holds.
    FieldPath operator/(std::string_view key) const;
    FieldPath item(std::size_t index) const;

    /// As a notice has it: `spec.jobs[2].gpus`.
    const std::string& text() const { return m_text; }
    /// Whether a notice's field is this one, or lies inside it.
    bool holds(std::string_view field) const;

    /// A null value if it is absent.
    const manifest::Value& in(const manifest::Value& object) const;
    /// A null value removes the field, and the maps that this leaves empty.
    void set(manifest::Value& object, manifest::Value value) const;

private:
    std::vector<std::string> m_steps;
    std::string m_text;
};

} // namespace stowage::views
