#include "engine/live/scrubber.hpp"

#include "engine/manifest/decode/kept_part.hpp"
#include "engine/manifest/decode/pod_spec.hpp"

namespace stowage::live {

using manifest::Value;

Value Scrubber::scrubbed(const Value& object) {
    // They are numbered, since a hash would let a reader test guesses at a password.
    const auto tellApart = [this](Value& kept, std::uint64_t revision) {
        auto& variants = m_variants[manifest::revisionOf(kept)];
        if (const std::size_t variant = variants.try_emplace(revision, variants.size()).first->second; variant > 0)
            kept.member("metadata")
                .member("annotations")
                .set(manifest::kVariantAnnotation, Value::string(std::to_string(variant)));
    };
    return manifest::keptPart(object, {.finishTemplate = tellApart});
}

} // namespace stowage::live
