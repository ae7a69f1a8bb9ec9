#include "engine/live/config_maps.hpp"

#include "engine/api/cloud_groups.hpp"
#include "engine/api/hami.hpp"
#include "engine/api/kueue.hpp"
#include "engine/api/volcano_config.hpp"
#include "engine/manifest/decode/cloud_kinds.hpp"
#include "engine/manifest/decode/hami_kinds.hpp"
#include "engine/manifest/decode/kinds.hpp"
#include "engine/manifest/decode/volcano_kinds.hpp"
#include "engine/manifest/syntax/parsers.hpp"

#include <algorithm>

namespace stowage::live {
namespace {

using manifest::Value;

/// How a component's pods are known, and what its chart puts after the name of the release.
struct Chart {
    Component component;
    std::string_view image;
    std::string_view label;
    std::string_view labelValue;
    std::string_view deployment;
    std::string_view configMap;
};

constexpr std::string_view kVolcanoSuffix = "-scheduler-configmap";
constexpr Chart kCharts[] = {
    {Component::Volcano, "vc-scheduler", "app", "volcano-scheduler", "-scheduler", kVolcanoSuffix},
    {Component::Kueue, "kueue", "app.kubernetes.io/name", "kueue", "-controller-manager", "-manager-config"},
};

constexpr std::pair<Component, std::string_view> kUsualNames[] = {
    {Component::Expander, "cluster-autoscaler-priority-expander"},
    {Component::Autoscaler, api::kAutoscalerStatusName},
    {Component::Volcano, "volcano-scheduler-configmap"},
    {Component::VolcanoTopology, "volcano-controller-configmap"},
    {Component::Kueue, "kueue-manager-config"},
    {Component::Hami, "hami-scheduler-device"},
};

bool isPodOf(const Chart& chart, const Value& pod) {
    return pod["metadata"]["labels"][chart.label].text() == chart.labelValue ||
           std::ranges::any_of(pod["spec"]["containers"].children(), [&chart](const Value& container) {
               std::string_view image = container["image"].text();
               image.remove_prefix(image.rfind('/') + 1);
               return image.substr(0, image.find_first_of(":@")) == chart.image;
           });
}

std::string withSuffix(std::string_view name, std::string_view former, std::string_view suffix) {
    return std::string(name.substr(0, name.size() - former.size())).append(suffix);
}

/// Kueue's ConfigMap is only a wrapping for its Configuration.
Value kueueConfigurationIn(const Value& configMap) {
    Value found;
    for (const Value& file : configMap["data"].children())
        manifest::parseYaml(file.text(), [&found](Value value, std::string_view) {
            if (api::groupOf(value["apiVersion"].text()) == api::kueue::kConfigurationGroup) found = std::move(value);
        });
    // By this a refresh tells it from one that the user has added.
    if (const Value& created = configMap["metadata"]["creationTimestamp"]; found.isMap() && !created.isNull())
        found.member("metadata").set("creationTimestamp", created);
    return found;
}

/// The chart calls the key after whichever file it was given.
Value volcanoConfigurationIn(Value configMap) {
    Value& data = configMap.member("data");
    for (Value& file : data.children())
        if (!data.find(manifest::kVolcanoSchedulerKey) && file.key().ends_with(".conf") &&
            file.text().find("actions:") != std::string::npos)
            file.setKey(manifest::kVolcanoSchedulerKey);
    return data.find(manifest::kVolcanoSchedulerKey) ? configMap : Value();
}

} // namespace

std::set<std::string> usualConfigMaps() {
    std::set<std::string> names{"fairshare-usage-state"};
    for (const auto& [component, name] : kUsualNames) names.emplace(name);
    return names;
}

void ConfigMapFinder::notice(const Value& object) {
    const std::string& kind = object["kind"].text();
    if (kind == "Pod") noticeWorkload(object, object);
    if (kind == "Deployment") noticeWorkload(object, object["spec"]["template"]);
    if (kind == "ConfigMap") noticeVolcanoConfiguration(object);
}

void ConfigMapFinder::noticeWorkload(const Value& object, const Value& pod) {
    const std::string &name = object["metadata"]["name"].text(), &ns = object["metadata"]["namespace"].text();
    for (const Value& volume : pod["spec"]["volumes"].children())
        if (const std::string& mounted = volume["configMap"]["name"].text();
            mounted.ends_with(api::hami::kConfigMapSuffix))
            m_found[Component::Hami].known.insert({mounted, ns});
    for (const Chart& chart : kCharts) {
        ConfigMapCandidates& found = m_found[chart.component];
        const bool isItsOwn = isPodOf(chart, pod);
        for (const Value& volume : pod["spec"]["volumes"].children()) {
            const std::string& mounted = volume["configMap"]["name"].text();
            if (isItsOwn && !mounted.empty())
                found.known.insert({mounted, ns});
            else if (mounted.ends_with(chart.configMap))
                found.guessed.insert({mounted, ns});
        }
        if (name.ends_with(chart.deployment) && &pod != &object)
            found.guessed.insert({withSuffix(name, chart.deployment, chart.configMap), ns});
    }
}

void ConfigMapFinder::noticeVolcanoConfiguration(const Value& configMap) {
    const auto config = api::as<api::VolcanoConfig>(manifest::decodeObject(configMap, {}).object);
    if (!config) return;
    if (const std::string_view name = config->key.name.view(); name.ends_with(kVolcanoSuffix))
        m_found[Component::VolcanoTopology].known.insert(
            {withSuffix(name, kVolcanoSuffix, "-controller-configmap"), config->key.ns.str()});
    if (const auto& state = config->fairShare.state)
        m_found[Component::FairShare].known.insert({state->name.str(), state->ns.str()});
}

ConfigMapCandidates ConfigMapFinder::whereaboutsOf(Component component) const {
    ConfigMapCandidates whereabouts = m_found.contains(component) ? m_found.at(component) : ConfigMapCandidates();
    for (const auto& [owner, name] : kUsualNames)
        if (owner == component) whereabouts.usual.insert({std::string(name)});
    std::erase_if(whereabouts.guessed, [&](const ConfigMapName& each) { return whereabouts.known.contains(each); });
    return whereabouts;
}

Value configurationIn(Value configMap, Component component) {
    if (const Value& status = configMap["data"]["status"]; component == Component::Autoscaler && !status.isNull())
        configMap.member("data").set("status", Value::string(manifest::autoscalerStatusAsYaml(status.text())));
    if (component == Component::Kueue) return kueueConfigurationIn(configMap);
    if (component == Component::Volcano) return volcanoConfigurationIn(std::move(configMap));
    return component != Component::Hami || manifest::isHamiConfigMap(configMap) ? configMap : Value();
}

} // namespace stowage::live
