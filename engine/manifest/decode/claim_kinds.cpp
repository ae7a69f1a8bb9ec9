#include "engine/manifest/decode/common.hpp"
#include "engine/manifest/decode/decoders.hpp"
#include "engine/manifest/decode/device_spec.hpp"

#include <algorithm>

namespace stowage::manifest {
namespace {

api::DeviceOption decodeOption(const Field& field, Name name) {
    field.allow(
        "name deviceClassName selectors allocationMode count adminAccess tolerations capacity derivedAttributes");
    field["derivedAttributes"].notModelled("constraints see only the attributes that the driver publishes");
    api::DeviceOption option{name,
                             field["deviceClassName"].required().name(),
                             decodeSelectors(field["selectors"]),
                             field["allocationMode"].oneOf("ExactCount All", false),
                             field["count"].count(1),
                             field["adminAccess"].flag(),
                             atMost(field["tolerations"], 16).list(decodeToleration),
                             decodeResources(field["capacity"].allow("requests")["requests"])};
    if (option.all && field["count"].count() != 0) field["count"].fail("must not be given with allocationMode: All");
    // The API server cannot tell 0 from a count that was left out.
    option.count = std::max<std::int64_t>(option.count, 1);
    return option;
}

api::DeviceRequest decodeRequest(const Field& field, bool isFlat) {
    api::DeviceRequest request{field["name"].required().name()};
    for (const Field& alternative : atMost(field["firstAvailable"], 8).items()) {
        request.prioritized = true;
        request.options.push_back(
            decodeOption(alternative, Name(fmt::format("{}/{}", request.name, alternative["name"].required().text()))));
    }
    if (request.prioritized) {
        if (field["exactly"]) field.fail("must have exactly one of exactly and firstAvailable");
    } else if (isFlat) {
        request.options.push_back(decodeOption(field, request.name));
    } else if (field["exactly"]) {
        request.options.push_back(decodeOption(field.allow("name exactly firstAvailable")["exactly"], request.name));
    } else {
        field.fail("must have exactly or firstAvailable; only v1beta1 puts deviceClassName beside the name");
    }
    return request;
}

api::DeviceConstraint decodeConstraint(const Field& field, const std::vector<api::DeviceRequest>& requests) {
    field.allow("requests matchAttribute distinctAttribute");
    const bool distinct = static_cast<bool>(field["distinctAttribute"]);
    if (distinct == static_cast<bool>(field["matchAttribute"]))
        field.fail("must have exactly one of matchAttribute and distinctAttribute");
    const Field attribute = field[distinct ? "distinctAttribute" : "matchAttribute"];
    if (attribute && attribute.text().find('/') == std::string_view::npos) attribute.fail("must include a domain");

    for (const Field& named : field["requests"].items()) {
        const auto answersTo = [name = named.name()](const api::DeviceRequest& request) {
            return request.name == name || std::ranges::count(request.options, name, &api::DeviceOption::name) > 0;
        };
        if (std::ranges::none_of(requests, answersTo)) named.fail("is not the name of a request of this claim");
    }
    return {field["requests"].names(), api::qualify(attribute.text(), {}), distinct};
}

std::shared_ptr<const api::ClaimSpec> decodeClaimSpec(const Field& root, const Field& field) {
    const std::string_view version = root["apiVersion"].text();
    const bool isFlat = version.ends_with("/v1beta1") || version.ends_with("/v1alpha3");
    const Field devices = field.allow("devices")["devices"].allow("requests constraints config");
    auto spec = std::make_shared<api::ClaimSpec>();
    for (const Field& request : atMost(devices["requests"], 32).items()) {
        if (std::ranges::count(spec->requests, request["name"].name(), &api::DeviceRequest::name) > 0)
            request["name"].fail("is used twice");
        spec->requests.push_back(decodeRequest(request, isFlat));
    }
    spec->constraints =
        atMost(devices["constraints"], 32).list([&](const Field& f) { return decodeConstraint(f, spec->requests); });
    return spec;
}

api::RecordedAllocation decodeAllocation(const Field& field) {
    const auto device = [](const Field& f) {
        return api::RecordedDevice{f["request"].name(),
                                   f["driver"].required().name(),
                                   f["pool"].required().name(),
                                   f["device"].required().name(),
                                   f["adminAccess"].flag(),
                                   static_cast<bool>(f["shareID"]),
                                   decodeResources(f["consumedCapacity"])};
    };
    return {field["devices"]["results"].list(device), field["nodeSelector"].optional(decodeNodeSelector)};
}

} // namespace

MadeObject decodeResourceClaim(const Field& root) {
    auto claim = std::make_shared<api::ResourceClaim>();
    claim->spec = decodeClaimSpec(root, root["spec"]);
    claim->allocation = root["status"]["allocation"].optional(decodeAllocation);
    claim->reservedFor =
        root["status"]["reservedFor"].list([](const Field& consumer) { return consumer["name"].name(); });
    return claim;
}

MadeObject decodeResourceClaimTemplate(const Field& root) {
    auto claimTemplate = std::make_shared<api::ResourceClaimTemplate>();
    claimTemplate->spec = decodeClaimSpec(root, root["spec"].allow("metadata spec")["spec"].required());
    return claimTemplate;
}

MadeObject decodeDeviceClass(const Field& root) {
    auto deviceClass = std::make_shared<api::DeviceClass>();
    const Field spec = root["spec"].allow("selectors config extendedResourceName");
    deviceClass->selectors = decodeSelectors(spec["selectors"]);
    deviceClass->extendedResource = spec["extendedResourceName"].name();
    return deviceClass;
}

MadeObject decodeDeviceTaintRule(const Field& root) {
    auto rule = std::make_shared<api::DeviceTaintRule>();
    const Field spec = root["spec"].allow("deviceSelector taint");
    const Field selector = spec["deviceSelector"].allow("driver pool device deviceClassName selectors");
    rule->selectsAny = static_cast<bool>(selector);
    if (!selector)
        spec.warn(
            "has no deviceSelector, so it selects no device in 1.37, and before that keeps new pods off every device");
    rule->driver = selector["driver"].name();
    rule->pool = selector["pool"].name();
    rule->device = selector["device"].name();
    rule->deviceClass = selector["deviceClassName"].name();
    rule->selectors = decodeSelectors(selector["selectors"]);
    rule->taint = decodeDeviceTaint(spec["taint"]);
    return rule;
}

} // namespace stowage::manifest
