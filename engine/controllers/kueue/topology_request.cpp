#include "engine/controllers/kueue/topology_request.hpp"

#include "engine/controllers/kueue/integrations.hpp"
#include "engine/core/text.hpp"
#include "engine/manifest/syntax/parsers.hpp"

namespace stowage::controllers::kueue {
namespace {

using Slices = std::vector<TopologyRequest::Slice>;

const Name kRequired("kueue.x-k8s.io/podset-required-topology"), kPreferred("kueue.x-k8s.io/podset-preferred-topology"),
    kUnconstrained("kueue.x-k8s.io/podset-unconstrained-topology"),
    kSliceLevel("kueue.x-k8s.io/podset-slice-required-topology"),
    kNestedSlices("kueue.x-k8s.io/podset-slice-required-topology-constraints"),
    kGroupName("kueue.x-k8s.io/podset-group-name");

constexpr std::size_t kMostLayers = 3;

/// From JSON such as `[{"topology": "rack", "size": 16}, {"topology": "host", "size": 4}]`.
Result<Slices> readNestedSlices(std::string_view text, int pods) {
    manifest::Value list;
    const bool parses = manifest::parseYaml(text, [&list](manifest::Value value, std::string_view) {
                            list = std::move(value);
                        }).empty();
    if (!parses || !list.isList() || list.children().empty() || list.children().size() > kMostLayers)
        return failure("must be a JSON array of 1 to 3 layers");
    Slices slices;
    for (const manifest::Value& layer : list.children()) {
        const std::int64_t size = parseInteger(layer["size"].text()).value_or(0);
        const int outer = slices.empty() ? pods : slices.back().size;
        if (layer["topology"].text().empty()) return failure("must give each layer a topology");
        if (size < 1 || size > outer || outer % size != 0)
            return failure(fmt::format("must give layer {} a size that divides {}", slices.size() + 1, outer));
        slices.push_back({Name(layer["topology"].text()), static_cast<int>(size)});
    }
    return slices;
}

Slices slicesOf(const Role& role, const Warn& warn) {
    const api::Labels& annotations = role.pod.annotations;
    const Name* nested = annotations.find(kNestedSlices);
    if (const Name* level = annotations.find(kSliceLevel)) {
        if (nested) warn(kNestedSlices, fmt::format("may not be set with {}, so it is ignored", kSliceLevel));
        if (const auto size = positiveIn(annotations, kSliceSize); size && role.count % *size == 0)
            return {{*level, *size}};
        warn(kSliceSize, "must be a whole number that divides the pod count, so slices are ignored");
    } else if (nested && role.count > 0) {
        Result<Slices> slices = readNestedSlices(nested->view(), role.count);
        if (slices) return std::move(*slices);
        warn(kNestedSlices, slices.error() + ", so it is ignored");
    }
    return {};
}

} // namespace

TopologyRequest topologyRequestOf(const Role& role, const Warn& warn) {
    using Kind = TopologyRequest::Kind;
    const api::Labels& annotations = role.pod.annotations;
    TopologyRequest topology{.slices = slicesOf(role, warn), .group = annotations.valueOf(kGroupName)};
    if (!topology.slices.empty() || annotations.valueOf(kUnconstrained) == "true") topology.kind = Kind::Unconstrained;
    for (const auto& [key, kind] : {std::pair(kPreferred, Kind::Preferred), std::pair(kRequired, Kind::Required)})
        if (const Name* level = annotations.find(key)) {
            topology.kind = kind;
            topology.level = *level;
        }
    return topology;
}

} // namespace stowage::controllers::kueue
