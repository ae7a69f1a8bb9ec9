#pragma once

#include "engine/manifest/decode/field.hpp"
#include "engine/manifest/syntax/parsers.hpp"

#include <algorithm>

namespace stowage::manifest {

/// Decodes the YAML inside a string. Its lines are counted as if the string were a block, which it nearly always is.
template <typename Decode>
auto decodeEmbedded(const Field& field, Decode decode) {
    const auto tree = std::make_shared<Value>(Value::Type::Map, "", field.location().line);
    const auto keep = [&tree](Value value, std::string_view) { *tree = std::move(value); };
    for (const SyntaxError& error : parseYaml(field.text(), keep, field.location().line + 1))
        field.fail(fmt::format("line {}: {}", error.line, error.message));
    if (Reads::Read* read = field.read()) read->embedded = tree;
    Findings& outer = field.findings();
    Findings inner{.root = tree.get(), .file = outer.file, .object = outer.object, .reads = outer.reads};
    auto decoded = decode(Field(inner));
    // Their messages name a place inside the string, but the object's field is the string itself.
    for (Notices* found : {&inner.faults, &inner.notices})
        for (Notice& notice : *found) notice.field = field.path();
    std::ranges::move(inner.faults, std::back_inserter(outer.faults));
    std::ranges::move(inner.notices, std::back_inserter(outer.notices));
    return decoded;
}

} // namespace stowage::manifest
