#pragma once

#include "engine/manifest/edits/packing_edits.hpp"
#include "views/session/session.hpp"

namespace stowage::views {

// What holds for the whole run. Each change is an edit to the Scenario.

void setKubernetesMinor(Session& session, int minor);
void setDeviceHealth(Session& session, api::DeviceHealth health);
void setAutoscaler(Session& session, api::Autoscaling::Model model);
void setDraAware(Session& session, bool aware);
void setExpander(Session& session, api::Autoscaling::Expander expander);
/// This one edits the KubeSchedulerConfiguration.
void setPacking(Session& session, manifest::Packing packing);

struct HealthMode {
    const char* name;
    const char* meaning;
};
/// In the order of api::DeviceHealth.
constexpr std::array<HealthMode, 3> kHealthModes{{
    {"Undetected", "Nobody notices a dead device: its pod stays stuck, and new pods can be given it"},
    {"Reported", "No new pod is given a dead device, but the pod that holds it stays stuck"},
    {"Evict", "A pod on a dead device is evicted, and its replacement needs a healthy one"},
}};

/// As a Scenario spells them, then as people do, in the order of the enums of api::Autoscaling.
inline constexpr std::array kAutoscalerModels{"ClusterAutoscaler", "Karpenter", "None"};
inline constexpr std::array kAutoscalerNames{"Cluster Autoscaler", "Karpenter", "None"};
inline constexpr std::array kExpanders{"least-waste", "most-pods", "least-nodes", "priority", "price", "random"};

} // namespace stowage::views
