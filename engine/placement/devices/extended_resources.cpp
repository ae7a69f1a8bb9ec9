#include "engine/placement/devices/extended_resources.hpp"

#include <algorithm>

namespace stowage::placement {
namespace {

using cluster::ExtendedRequest;

/// From 1.35 an init container uses the devices of the containers that start after it, and asks only for the rest.
void reuseForInitContainers(std::vector<ExtendedRequest>& requests) {
    for (std::size_t i = requests.size(); i-- > 0;) {
        ExtendedRequest& request = requests[i];
        for (std::size_t later = i + 1; request.shortLived && later < requests.size(); ++later)
            if (requests[later].resource == request.resource) request.count -= requests[later].count;
        request.count = std::max<std::int64_t>(request.count, 0);
    }
    std::erase_if(requests, [](const ExtendedRequest& request) { return request.count == 0; });
    std::ranges::sort(requests, {}, &ExtendedRequest::requestName);
}

} // namespace

const api::DeviceClass* classServing(const cluster::Cluster& cluster, Name resource) {
    constexpr std::string_view kImplicitPrefix = "deviceclass.resource.kubernetes.io/";
    if (!cluster.release().has(api::Gate::DRAExtendedResource) || resource.view().find('/') == std::string_view::npos)
        return nullptr;
    if (resource.view().starts_with(kImplicitPrefix))
        return cluster.objects().find<api::DeviceClass>(Name(resource.view().substr(kImplicitPrefix.size())));
    const api::DeviceClass* newest = nullptr;
    for (const api::DeviceClass* candidate : cluster.objects().all<api::DeviceClass>())
        if (candidate->extendedResource == resource && (!newest || candidate->createdAt > newest->createdAt))
            newest = candidate;
    return newest;
}

std::shared_ptr<const api::ClaimSpec> extendedResourceClaim(const cluster::Cluster& cluster,
                                                            const cluster::PodShape& shape,
                                                            const std::vector<Name>& resources) {
    std::vector<ExtendedRequest> requests = shape.extendedRequests;
    std::erase_if(requests,
                  [&](const ExtendedRequest& request) { return std::ranges::count(resources, request.resource) == 0; });
    if (cluster.release().minor() >= 35) reuseForInitContainers(requests);

    auto spec = std::make_shared<api::ClaimSpec>();
    for (const ExtendedRequest& request : requests)
        spec->requests.push_back({request.requestName,
                                  false,
                                  {{.name = request.requestName,
                                    .deviceClass = classServing(cluster, request.resource)->key.name,
                                    .count = request.count}}});
    return spec;
}

} // namespace stowage::placement
