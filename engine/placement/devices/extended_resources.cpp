#include "engine/placement/devices/extended_resources.hpp"

#include <algorithm>

namespace stowage::placement {
namespace {

using cluster::ExtendedRequest;

/// An init container uses the devices of the containers that stay after it, and asks only for the rest. The largest
/// of those requests, or the first among equals, serves all the init containers.
void reuseForInitContainers(std::vector<ExtendedRequest>& requests) {
    std::map<Name, ExtendedRequest*> largest;
    for (auto request = requests.begin(); request != requests.end(); ++request) {
        if (!request->shortLived) continue;
        for (const ExtendedRequest& later : std::span(request, requests.end()))
            if (!later.shortLived && later.resource == request->resource) request->count -= later.count;
        ExtendedRequest*& kept = largest[request->resource];
        if (kept && kept->count >= request->count)
            request->count = 0;
        else if (ExtendedRequest* former = std::exchange(kept, &*request))
            former->count = 0;
    }
    std::erase_if(requests, [](const ExtendedRequest& request) { return request.count <= 0; });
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
        if (candidate->extendedResource == resource &&
            (!newest ||
             std::pair(candidate->appliedAt, candidate->createdAt) > std::pair(newest->appliedAt, newest->createdAt)))
            newest = candidate;
    return newest;
}

std::shared_ptr<const api::ClaimSpec> extendedResourceClaim(const cluster::Cluster& cluster,
                                                            const cluster::PodShape& shape,
                                                            const std::vector<Name>& resources) {
    std::vector<ExtendedRequest> requests = shape.extendedRequests;
    std::erase_if(requests,
                  [&](const ExtendedRequest& request) { return std::ranges::count(resources, request.resource) == 0; });
    if (cluster.release().does(api::Trait::InitContainersReuseDevices)) reuseForInitContainers(requests);

    auto spec = std::make_shared<api::ClaimSpec>();
    for (const ExtendedRequest& request : requests)
        spec->requests.push_back({request.requestName,
                                  false,
                                  {{.name = request.requestName,
                                    .deviceClass = classServing(cluster, request.resource)->key.name,
                                    .count = request.count,
                                    .countedAs = request.resource}}});
    return spec;
}

} // namespace stowage::placement
