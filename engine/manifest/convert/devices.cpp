#include "engine/core/text.hpp"
#include "engine/manifest/convert/conversion.hpp"

#include <span>

namespace stowage::manifest {
namespace {

/// The items of the list at that path, or none.
std::span<Value> itemsAt(Value& from, std::initializer_list<std::string_view> path) {
    Value* at = &from;
    for (const std::string_view key : path) at = at ? at->find(key) : nullptr;
    return at ? std::span(at->children()) : std::span<Value>();
}

void liftBasic(Value& device) {
    const Value basic = device["basic"];
    device.erase("basic");
    for (const Value& member : basic.children()) device.set(member.key(), member);
}

void nestUnderExactly(Value& request) {
    const bool hasAlternatives = !request["firstAvailable"].children().empty();
    Value nested = Value::map({{"name", request["name"]}});
    request.erase("name");
    if (hasAlternatives) {
        nested.set("firstAvailable", request["firstAvailable"]);
    } else {
        request.erase("firstAvailable");
        nested.set("exactly", request);
    }
    request = std::move(nested);
}

} // namespace

void convertDeviceObject(Value& object, int minor) {
    const std::string kind = object["kind"].text(), version = object["apiVersion"].text();
    const auto become = [&](std::string_view name) {
        object.set("apiVersion", Value::string(fmt::format("resource.k8s.io/{}", name)));
    };
    if (kind == "DeviceTaintRule") return become(minor >= 37 ? "v1" : minor == 36 ? "v1beta2" : "v1alpha3");
    if (!isOneOf(version, "resource.k8s.io/v1beta1 resource.k8s.io/v1beta2")) return;
    become("v1");
    if (!version.ends_with("/v1beta1")) return;
    if (kind == "ResourceSlice")
        for (Value& device : itemsAt(object, {"spec", "devices"})) liftBasic(device);
    for (Value& request : kind == "ResourceClaimTemplate" ? itemsAt(object, {"spec", "spec", "devices", "requests"})
                                                          : itemsAt(object, {"spec", "devices", "requests"}))
        nestUnderExactly(request);
}

} // namespace stowage::manifest
