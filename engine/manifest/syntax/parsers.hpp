#pragma once

#include "engine/manifest/syntax/value.hpp"

#include <functional>
#include <string>
#include <vector>

namespace stowage::manifest {

constexpr int kMostDepth = 200;

struct SyntaxError {
    int line = 0;
    std::string message;
    bool lacksAnchor = false; ///< So the text may be sound as part of a larger one.
};

/// Takes each top-level value, and the text that it came from if that can be parsed by itself.
using ValueSink = std::function<void(Value value, std::string_view text)>;

/// A document that does not parse does not stop the others.
std::vector<SyntaxError> parseYaml(std::string_view text, const ValueSink& sink, int firstLine = 1);
/// The value of one YAML document; null if it has none, or several.
Value valueOfYaml(std::string_view text);

/// Spare capacity that parseJson needs after the end of its text.
constexpr std::size_t kJsonPadding = 128;
/// One object or array. It overwrites `tree`, whose memory it uses again: across the items of a long list that is most
/// of the work saved. False if it is not JSON; the YAML parser can then say where.
bool parseJson(std::string_view text, Value& tree, int firstLine = 1);

/// What a scalar written without quotes is, by the rules of kubectl's YAML.
Value plainScalar(std::string_view text);

} // namespace stowage::manifest
