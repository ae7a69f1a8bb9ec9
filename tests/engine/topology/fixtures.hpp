#pragma once

#include "engine/manifest/document/reader.hpp"
#include "engine/topology/node_factory.hpp"
#include "engine/topology/server_layout.hpp"
#include "tests/support/catch.hpp"

#include <fmt/ranges.h>

namespace stowage::topology::fixtures {

inline std::vector<api::ObjectPtr> objectsOf(const std::string& yaml) {
    const auto document = manifest::readText(yaml, "test.yaml");
    if (!document) FAIL(toString(document.error().front()));
    std::vector<api::ObjectPtr> objects;
    for (const manifest::ManifestPtr& manifest : document->manifests()) objects.push_back(manifest->object);
    return objects;
}

/// `spec` is the inside of a flow map.
inline std::string stowageObject(std::string_view kind, std::string_view name, std::string_view spec) {
    return fmt::format("apiVersion: stowage/v1\nkind: {}\nmetadata: {{name: {}}}\nspec: {{{}}}\n", kind, name, spec);
}

/// The built-in machines, and one called `own`.
inline Catalogue catalogueWith(std::string_view spec) {
    Catalogue catalogue = Catalogue::builtin();
    REQUIRE(catalogue.add(objectsOf(stowageObject("Machine", "own", spec)).front()));
    return catalogue;
}

/// Of a pool called `p`.
inline Result<NodeFactory> tryFactory(std::string_view spec, const Catalogue& catalogue = Catalogue::builtin()) {
    return NodeFactory::create(api::as<api::NodePool>(objectsOf(stowageObject("NodePool", "p", spec)).front()),
                               catalogue)
        .map_error([](const Notice& fault) { return fault.message; });
}

inline NodeFactory factoryOf(std::string_view spec, const Catalogue& catalogue = Catalogue::builtin()) {
    const Result<NodeFactory> factory = tryFactory(spec, catalogue);
    if (!factory) FAIL(factory.error());
    return *factory;
}

struct Server {
    explicit Server(std::vector<api::ObjectPtr> all) : objects(std::move(all)) {
        for (const api::ObjectPtr& object : objects) {
            if (const auto found = api::as<api::Node>(object)) node = found.get();
            const auto slice = api::as<api::ResourceSlice>(object);
            if (!slice) continue;
            slices.push_back(slice.get());
            for (const auto& device : slice->devices) devices.push_back(device.get());
        }
    }

    ServerLayout describe(const Catalogue& catalogue = Catalogue::builtin()) const {
        return describeServer(node, slices, catalogue);
    }
    std::string label(std::string_view key) const { return node->labels.valueOf(Name(key)).str(); }

    std::vector<api::ObjectPtr> objects;
    const api::Node* node = nullptr;
    std::vector<const api::ResourceSlice*> slices;
    std::vector<const api::Device*> devices;
};

inline std::string nodeYaml(std::string_view name, std::string_view labels, std::string_view status = {}) {
    return fmt::format("---\napiVersion: v1\nkind: Node\nmetadata: {{name: {}, labels: {{{}}}}}\nstatus: {{{}}}\n",
                       name, labels, status);
}

} // namespace stowage::topology::fixtures
