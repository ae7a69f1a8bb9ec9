#include "engine/manifest/decode/site_labels.hpp"

#include "engine/api/site_labels.hpp"

namespace stowage::manifest {

MadeObject decodeSiteLabels(const Field& root) {
    auto picked = std::make_shared<api::SiteLabels>();
    const Field spec = root["spec"].allow("block rack nvLinkDomain pool machineType");
    picked->block = spec["block"].name();
    picked->rack = spec["rack"].name();
    picked->nvLinkDomain = spec["nvLinkDomain"].name();
    picked->pool = spec["pool"].name();
    picked->machineType = spec["machineType"].name();
    return picked;
}

} // namespace stowage::manifest
