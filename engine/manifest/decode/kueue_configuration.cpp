#include "engine/manifest/decode/common.hpp"
#include "engine/manifest/decode/device_spec.hpp"
#include "engine/manifest/decode/kueue_fields.hpp"
#include "engine/manifest/decode/kueue_kinds.hpp"

namespace stowage::manifest {
namespace {

namespace kueue = api::kueue;
using Configuration = kueue::Configuration;

std::optional<Configuration::PodsReady> decodePodsReady(const Field& field, bool firstBeta) {
    field.allow("enable timeout recoveryTimeout blockAdmission requeuingStrategy");
    if (!field["enable"].flag(!firstBeta)) return std::nullopt;
    Configuration::PodsReady ready;
    ready.timeout = field["timeout"].duration().value_or(std::chrono::minutes(firstBeta ? 5 : 30));
    if (ready.timeout <= Duration{0}) field["timeout"].fail("must be greater than 0");
    ready.recoveryTimeout = field["recoveryTimeout"].duration().value_or(firstBeta ? Duration{0} : ready.timeout);
    ready.blocksAdmission = field["blockAdmission"].flag(firstBeta);
    const Field strategy =
        field["requeuingStrategy"].allow("timestamp backoffLimitCount backoffBaseSeconds backoffMaxSeconds");
    ready.keepsAge = strategy["timestamp"].oneOf("Eviction Creation", 0) == 1;
    decodeBackoff(strategy, ready.requeues);
    return ready;
}

std::vector<Configuration::Strategy> decodeFairStrategies(const Field& field, bool firstBeta) {
    using Strategy = Configuration::Strategy;
    if (!field || !field.allow("enable preemptionStrategies")["enable"].flag(!firstBeta)) return {};
    if (!firstBeta) field["preemptionStrategies"].required();
    const std::vector<Strategy> listed = field["preemptionStrategies"].list([](const Field& strategy) {
        return strategy.oneOf("LessThanOrEqualToFinalShare LessThanInitialShare", Strategy::FinalShare);
    });
    return listed.empty() ? std::vector{Strategy::FinalShare, Strategy::InitialShare} : listed;
}

Configuration::UsageSharing decodeUsageSharing(const Field& field) {
    field.allow("usageHalfLifeTime usageSamplingInterval resourceWeights");
    Configuration::UsageSharing sharing;
    sharing.halfLife = field["usageHalfLifeTime"].duration().value_or(sharing.halfLife);
    sharing.interval = field["usageSamplingInterval"].duration().value_or(sharing.interval);
    if (sharing.interval <= Duration{0}) field["usageSamplingInterval"].fail("must be greater than 0");
    for (const Field& weight : field["resourceWeights"].members())
        sharing.weights.emplace_back(Name(weight.key()), weight.number());
    return sharing;
}

kueue::Transformation decodeTransformation(const Field& field) {
    field.allow("input strategy multiplyBy outputs");
    kueue::Transformation rule{field["strategy"].oneOf("Retain Replace", 0) == 1, field["multiplyBy"].name()};
    for (const Field& output : field["outputs"].members()) rule.outputs[Name(output.key())] = output.quantity();
    return rule;
}

kueue::DeviceMapping::Source decodeSource(const Field& field, const Field& gates) {
    const bool isCounter = static_cast<bool>(field.allow("counter capacity")["counter"]);
    if (isCounter == static_cast<bool>(field["capacity"])) field.fail("exactly one source type must be set per entry");
    const Field source = field[isCounter ? "counter" : "capacity"].allow("name driver deviceSelector");
    if (const Field gate = gates[kueue::kCapacityGate]; source && !isCounter && !gate.flag()) {
        if (gate)
            source.fail(fmt::format("needs the feature gate {}, which is set off", kueue::kCapacityGate));
        else
            source.warn(fmt::format("the feature gate {} is off by default, and has been switched on for this",
                                    kueue::kCapacityGate));
    }
    kueue::DeviceMapping::Source decoded{isCounter, source["name"].required().name(),
                                         source["driver"].required().name()};
    if (api::SelectorPtr selector = decodeSelector(source["deviceSelector"].required()))
        decoded.selectors.push_back(std::move(selector));
    return decoded;
}

void decodeResourceRules(const Field& field, const Field& gates, Configuration& configuration) {
    field.allow("quotaCheckStrategy excludeResourcePrefixes transformations deviceClassMappings");
    configuration.ignoresUncovered = field["quotaCheckStrategy"].oneOf("BlockUndeclared IgnoreUndeclared", 0) == 1;
    configuration.excludedPrefixes = field["excludeResourcePrefixes"].names();
    for (const Field& rule : field["transformations"].items())
        if (!configuration.transformations.emplace(rule["input"].required().name(), decodeTransformation(rule)).second)
            rule["input"].fail("is listed twice");
    for (const Field& item : field["deviceClassMappings"].items()) {
        const kueue::DeviceMapping mapping{
            item.allow("name deviceClassNames sources")["name"].required().name(),
            item["sources"].list([&gates](const Field& source) { return decodeSource(source, gates); })};
        for (const Name deviceClass : item["deviceClassNames"].required().names())
            if (!configuration.deviceMappings.emplace(deviceClass, mapping).second)
                item["deviceClassNames"].fail(fmt::format("{} is mapped twice", deviceClass));
    }
}

void decodeScope(const Field& root, Configuration& configuration) {
    configuration.managesUnlabelled = root["manageJobsWithoutQueueName"].flag();
    configuration.ownNamespace = root["namespace"].name(configuration.ownNamespace.view());
    configuration.namespaces = root["managedJobsNamespaceSelector"].optional(decodeLabelSelector);
    const Field integrations = root["integrations"].allow("frameworks externalFrameworks labelKeysToCopy podOptions");
    if (const Field frameworks = integrations["frameworks"])
        configuration.frameworks = frameworks.list([](const Field& f) { return f.keep(Use::Term).name(); });
    integrations["externalFrameworks"].notModelled();
    integrations["podOptions"].notModelled();
}

} // namespace

MadeObject decodeKueueConfiguration(const Field& root) {
    auto configuration = std::make_shared<Configuration>();
    const bool firstBeta = isFirstBeta(root);
    configuration->podsReady = decodePodsReady(root["waitForPodsReady"], firstBeta);
    configuration->fairStrategies = decodeFairStrategies(root["fairSharing"], firstBeta);
    configuration->usageSharing = root["admissionFairSharing"].optional(decodeUsageSharing);
    decodeResourceRules(root["resources"], root["featureGates"], *configuration);
    decodeScope(root, *configuration);
    for (const Field& gate : root["featureGates"].members()) {
        gate.fixKey();
        if (gate.key() == kueue::kPodsReadyGate) {
            if (gate.flag()) configuration->podsReady.reset();
        } else if (gate.key() != kueue::kCapacityGate) {
            gate.warn("is not modelled; the gate keeps its default");
        }
    }
    root["multiKueue"].notModelled();
    return configuration;
}

} // namespace stowage::manifest
