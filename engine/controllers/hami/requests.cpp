#include "engine/controllers/hami/requests.hpp"

#include "engine/api/names.hpp"
#include "engine/controllers/hami/installation.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

namespace stowage::controllers::hami {
namespace {

constexpr int kWholeCard = 100;

std::optional<std::int64_t> amountIn(const api::Container& container, Name resource) {
    const Quantity* limit = container.resources.limits.find(resource);
    const Quantity* amount = limit ? limit : container.resources.requests.find(resource);
    return amount ? std::optional(amount->units()) : std::nullopt;
}

Denial deniedByWebhook(cluster::InvalidSpec::Fault fault, Name container, std::string_view words) {
    return {cluster::WaitingOn::Invalid,
            fmt::format("admission webhook \"{}\" denied the request: {}", api::hami::kWebhookName, words),
            cluster::InvalidSpec{fault, container}};
}

/// Gives whether the container is HAMi's business.
bool fillIn(api::Container& container, const api::hami::Devices& devices) {
    // The API server then copies the limit to the request.
    const auto limit = [&resources = container.resources](Name resource, int amount) {
        resources.limits[resource] = resources.requests[resource] = Quantity::fromUnits(amount);
    };
    const auto has = [&container](Name resource) { return amountIn(container, resource).has_value(); };
    if (!has(devices.count) && devices.defaultCount > 0 &&
        (has(devices.memory) || has(devices.percentage) || has(devices.cores)))
        limit(devices.count, devices.defaultCount);
    if (!has(devices.count))
        return std::ranges::any_of(container.resources.limits, [](const api::ResourceList::Entry& entry) {
            return api::isExtendedResource(entry.first) && isOneOf(entry.first.view(), api::hami::kOtherCounts);
        });
    const bool wantsAllMemory =
        has(devices.percentage) ? amountIn(container, devices.percentage) == kWholeCard : !has(devices.memory);
    if (wantsAllMemory && !has(devices.cores)) limit(devices.cores, topology::kCoresOfACard);
    return true;
}

} // namespace

std::optional<Denial> callWebhook(const cluster::Cluster& cluster, const Applicant& pod, api::PodSpec& spec) {
    using Fault = cluster::InvalidSpec::Fault;
    if (std::ranges::none_of(cluster.objects().all<api::hami::Webhook>(), [&](const api::hami::Webhook* webhook) {
            return webhook->pods.matches(pod.labels) && webhook->namespaces.matches(cluster.namespaceLabels(pod.ns));
        }))
        return std::nullopt;
    const api::hami::Installation& installation = installationOf(cluster);
    if (spec.schedulerName != installation.schedulerName &&
        (spec.schedulerName != api::names::kDefaultScheduler || !installation.overwritesDefault))
        return std::nullopt;

    const api::hami::Devices& devices = devicesOf(cluster);
    bool isItsBusiness = false;
    for (api::Container& container : spec.containers) {
        if (const std::int64_t percentage = amountIn(container, devices.percentage).value_or(0);
            percentage > kWholeCard)
            return deniedByWebhook(
                Fault::AboveWholeCard, container.name,
                fmt::format("invalid {} value {} in container {}: must be an integer between 0 and 100",
                            devices.percentage, percentage, container.name));
        isItsBusiness |= fillIn(container, devices);
        if (spec.runtimeClass.empty() && amountIn(container, devices.count)) spec.runtimeClass = devices.runtimeClass;
    }
    if (!isItsBusiness) return std::nullopt;
    if (!spec.privileged.empty())
        return deniedByWebhook(Fault::Privileged, spec.privileged,
                               fmt::format("container {} is privileged", spec.privileged));
    if (installation.schedulerName.empty()) return std::nullopt;
    spec.schedulerName = installation.schedulerName;
    if (spec.nodeName.empty()) return std::nullopt;
    return deniedByWebhook(Fault::NamesItsNode, spec.nodeName, "pod has node assigned");
}

std::vector<topology::ShareAsk> asksOf(const api::PodSpec& spec, const api::hami::Devices& devices) {
    constexpr std::int64_t kMostAmount = std::numeric_limits<std::int32_t>::max();
    std::vector<topology::ShareAsk> asks;
    for (const api::Container& container : spec.containers) {
        const auto amountOf = [&container](Name resource, std::int64_t usual, std::int64_t most) {
            return static_cast<int>(std::min(amountIn(container, resource).value_or(usual), most));
        };
        // Memory that overflows is mostly written in bytes. HAMi then takes the container for one that wants no card.
        if (amountOf(devices.count, 0, kMostAmount) <= 0 ||
            amountIn(container, devices.memory).value_or(0) > kMostAmount / devices.memoryFactor)
            continue;
        topology::ShareAsk ask{.cards = amountOf(devices.count, 0, kMostAmount),
                               .memory = std::int64_t{amountOf(devices.memory, 0, kMostAmount)} * devices.memoryFactor,
                               .cores = amountOf(devices.cores, devices.defaultCores, topology::kCoresOfACard),
                               .role = container.role};
        const int percentage = amountOf(devices.percentage, 0, kWholeCard);
        if (ask.memory == 0 && percentage == 0) ask.memory = devices.defaultMemory;
        if (ask.memory == 0) ask.percentage = percentage > 0 ? percentage : kWholeCard;
        asks.push_back(ask);
    }
    return asks;
}

} // namespace stowage::controllers::hami
