#pragma once

#include "engine/manifest/document/reader.hpp"

namespace stowage::analysis {

/// Sets a field of the Scenario from `FIELD=VALUE`, whose value is YAML.
manifest::Read<manifest::Document> withSetting(manifest::Document document, const std::string& setting);

} // namespace stowage::analysis
