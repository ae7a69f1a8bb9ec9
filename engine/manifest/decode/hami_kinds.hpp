#pragma once

#include "engine/manifest/decode/decoders.hpp"

namespace stowage::manifest {

bool isHamiConfigMap(const Value& configMap);
MadeObject decodeHamiConfigMap(const Field& root);
/// Whether a MutatingWebhookConfiguration has HAMi's. No other is read.
bool hasHamiWebhook(const Value& configuration);
MadeObject decodeHamiWebhook(const Field& root);

/// Empty unless the container is HAMi's scheduler. No other's command is read.
api::Labels decodeHamiFlags(const Field& container);
/// Has a snapshot keep what the JSON of a node's annotation says of its cards, and rename only their names.
void keepHamiCards(const Field& annotation);

} // namespace stowage::manifest
