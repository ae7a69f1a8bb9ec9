#pragma once

#include "engine/api/kueue.hpp"
#include "engine/manifest/decode/field.hpp"

/// What Kueue's Configuration shares with its other kinds.
namespace stowage::manifest {

inline bool isFirstBeta(const Field& root) {
    return root["apiVersion"].text().ends_with("/v1beta1");
}

inline void decodeBackoff(const Field& field, api::kueue::Backoff& backoff) {
    if (const auto limit = field["backoffLimitCount"].optionalCount()) backoff.limit = limit;
    backoff.base = field["backoffBaseSeconds"].seconds().value_or(backoff.base);
    backoff.most = field["backoffMaxSeconds"].seconds().value_or(backoff.most);
}

} // namespace stowage::manifest
