#pragma once

#include "engine/manifest/decode/reads.hpp"

#include <functional>

namespace stowage::manifest {

/// Tells apart pod templates that differed only in what was not kept, or a rollout would seem to be over.
constexpr std::string_view kVariantAnnotation = "stowage/variant";

struct KeepOptions {
    /// Given each text and each key that the user may have chosen, says what stands for it.
    std::function<std::string(std::string_view text, Use use)> rewrite;
    /// Given what is kept of a pod template, and the revision of the whole one.
    std::function<void(Value& kept, std::uint64_t revision)> finishTemplate;
};

/// What the object's decoder reads of it, found by running that decoder. Where only a field's presence is noticed, its
/// contents become `omitted`. Null for an object that is not modelled.
Value keptPart(const Value& object, const KeepOptions& options = {});

} // namespace stowage::manifest
