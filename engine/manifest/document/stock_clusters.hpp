#pragma once

#include "engine/manifest/document/document.hpp"

/// The clusters in resources/clusters, for manifests that come with no nodes.
namespace stowage::manifest {

std::vector<std::string_view> stockClusterNames();
/// The first line of its file.
std::string_view describeStockCluster(std::string_view name);
/// Fails with the names that there are.
Result<Document> stockCluster(std::string_view name);
/// The same, and then the document, whose own objects win.
Result<Document> withStockCluster(const Document& document, std::string_view name);
/// The one whose drivers the document's claims name; empty if it has nodes, or nothing to run.
std::string_view matchingCluster(const Document& document);

} // namespace stowage::manifest
