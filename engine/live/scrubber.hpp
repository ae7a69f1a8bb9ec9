#pragma once

#include "engine/manifest/value.hpp"

#include <map>

namespace stowage::live {

/// Takes from objects what has no bearing on placement and may hold a secret: the environment, commands, probes, the
/// last applied configuration, and what containers said as they ended.
class Scrubber {
public:
    void scrub(manifest::Value& object);

private:
    void scrubWithin(manifest::Value& value, bool isTemplate);

    /// Two templates that differed only in what was dropped must still differ, or a rollout would seem to be over.
    std::map<std::uint64_t, int> m_variants;
};

} // namespace stowage::live
