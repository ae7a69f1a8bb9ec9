#include "engine/manifest/decode/hami_kinds.hpp"

#include "engine/api/hami.hpp"
#include "engine/manifest/decode/common.hpp"
#include "engine/manifest/decode/embedded.hpp"
#include "engine/manifest/syntax/json_text.hpp"

#include <algorithm>
#include <span>

namespace stowage::manifest {
namespace {

bool isHamisHook(const Value& webhook) {
    return webhook["name"].text() == api::hami::kWebhookName;
}

std::string_view flagNameIn(std::string_view argument) {
    return argument.substr(0, argument.find('='));
}

bool hasFlagAmong(const Value& argument, std::span<const std::string_view> flags) {
    return argument.text().starts_with("--") && std::ranges::count(flags, flagNameIn(argument.text())) > 0;
}

/// A file that is there replaces the chart's whole, so what it leaves out is 0.
api::hami::Devices decodeHamiDevices(const Field& file) {
    constexpr int kMostMemory = 1 << 30, kMostCount = 1024;
    const Field nvidia = file["nvidia"];
    api::hami::Devices devices;
    if (!nvidia) return devices;
    for (const auto& [key, name] : {std::pair("resourceCountName", &devices.count),
                                    {"resourceMemoryName", &devices.memory},
                                    {"resourceMemoryPercentageName", &devices.percentage},
                                    {"resourceCoreName", &devices.cores},
                                    {"resourcePriorityName", &devices.priority}})
        *name = nvidia[key].name(name->view());
    devices.defaultMemory = nvidia["defaultMemory"].count(0, 0, kMostMemory);
    devices.defaultCores = nvidia["defaultCores"].count();
    devices.defaultCount = nvidia["defaultGPUNum"].count(0, 0, kMostCount);
    devices.memoryFactor = std::max(1, nvidia["memoryFactor"].count(1, 0, kMostMemory));
    devices.runtimeClass = nvidia["runtimeClassName"].name();
    return devices;
}

} // namespace

bool isHamiConfigMap(const Value& configMap) {
    return configMap["metadata"]["name"].text().ends_with(api::hami::kConfigMapSuffix) &&
           configMap["data"].find(api::hami::kConfigMapKey);
}

MadeObject decodeHamiConfigMap(const Field& root) {
    auto config = std::make_shared<api::hami::DeviceConfig>();
    config->devices = decodeEmbedded(root["data"][api::hami::kConfigMapKey], decodeHamiDevices);
    return config;
}

bool hasHamiWebhook(const Value& configuration) {
    return std::ranges::any_of(configuration["webhooks"].children(), isHamisHook);
}

MadeObject decodeHamiWebhook(const Field& root) {
    auto webhook = std::make_shared<api::hami::Webhook>();
    for (const Field& entry : root["webhooks"].items()) {
        if (!isHamisHook(entry.peek())) {
            entry.notModelled("no webhook but HAMi's is called");
            continue;
        }
        entry["name"].keep(Use::Term);
        webhook->namespaces = decodeLabelSelector(entry["namespaceSelector"]);
        webhook->pods = decodeLabelSelector(entry["objectSelector"]);
        entry["matchConditions"].notModelled("the webhook is called for every pod that its selectors match");
    }
    return webhook;
}

api::Labels decodeHamiFlags(const Field& container) {
    const auto hasPolicy = [&container](const char* list) {
        return std::ranges::any_of(container.peek()[list].children(), [](const Value& argument) {
            return hasFlagAmong(argument, std::span(api::hami::kFlags).first(2));
        });
    };
    api::Labels flags;
    if (!hasPolicy("command") && !hasPolicy("args")) return flags;
    for (const char* list : {"command", "args"}) {
        for (const Field& argument : container[list].items()) {
            if (!hasFlagAmong(argument.peek(), api::hami::kFlags)) continue;
            const std::string_view text = argument.text(), name = flagNameIn(text);
            if (name != text)
                flags.set(Name(name), Name(text.substr(name.size() + 1)));
            else if (name != "--force-overwrite-default-scheduler")
                argument.warn(fmt::format("is read only as {}=VALUE, so HAMi's default is used", name));
        }
    }
    return flags;
}

void keepHamiCards(const Field& annotation) {
    if (!annotation.read() || !fromJson(annotation.peek().text()).isList()) return;
    decodeEmbedded(annotation, [](const Field& cards) {
        for (const Field& card : cards.items())
            for (const char* key : {"id", "index", "count", "devmem", "devcore", "type", "numa", "mode", "health"})
                if (card.peek().isMap()) card[key].keep();
        return true;
    });
}

} // namespace stowage::manifest
