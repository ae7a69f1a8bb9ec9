#pragma once

#include "engine/api/object.hpp"

/// What HAMi 2.10 is configured by.
namespace stowage::api::hami {

inline const Name kExtender{"HAMi"};
inline const Name kScheduler{"hami-scheduler"};
constexpr std::string_view kWebhookName = "vgpu.hami.io";
constexpr std::string_view kConfigMapSuffix = "-scheduler-device", kConfigMapKey = "device-config.yaml";

// Of a pod. Volcano reads the first two as well.
inline const Name kUseType{"nvidia.com/use-gputype"};
inline const Name kAvoidType{"nvidia.com/nouse-gputype"};
inline const Name kUseId{"nvidia.com/use-gpuuuid"};
inline const Name kAvoidId{"nvidia.com/nouse-gpuuuid"};
inline const Name kNumaBind{"nvidia.com/numa-bind"};
inline const Name kMode{"nvidia.com/vgpu-mode"};
inline const Name kNodePolicy{"hami.io/node-scheduler-policy"};
inline const Name kCardPolicy{"hami.io/gpu-scheduler-policy"};
inline const Name kWeights{"hami.io/device-scoring-weights"};
// Of a node.
inline const Name kCordon{"hami.io/device-cordon"};

/// The flags of its scheduler that bear on placement. A container with one of the first two is that scheduler.
constexpr std::string_view kFlags[] = {"--node-scheduler-policy", "--gpu-scheduler-policy", "--scheduler-name",
                                       "--force-overwrite-default-scheduler", "--node-label-selector"};

/// The resources of other vendors by which its chart counts devices, and those by which it sizes a share of one.
constexpr std::string_view kOtherCounts =
    "amd.com/gpu aws.amazon.com/neuron aws.amazon.com/neuroncore birentech.com/gpu cambricon.com/vmlu "
    "enflame.com/drs-gcu enflame.com/gcu huawei.com/Ascend310P huawei.com/Ascend910A huawei.com/Ascend910B2 "
    "huawei.com/Ascend910B3 huawei.com/Ascend910B4 huawei.com/Ascend910B4-1 huawei.com/Ascend910C hygon.com/dcunum "
    "iluvatar.ai/BI-V100-vgpu iluvatar.ai/BI-V150-vgpu iluvatar.ai/MR-V100-vgpu iluvatar.ai/MR-V50-vgpu "
    "kunlunxin.com/vxpu kunlunxin.com/xpu metax-tech.com/gpu metax-tech.com/sgpu mthreads.com/vgpu vastaitech.com/va";
constexpr std::string_view kOtherMeasures =
    "amd.com/gpucores amd.com/gpumem cambricon.com/mlu.smlu.vcore cambricon.com/mlu.smlu.vmemory enflame.com/gcu-core "
    "enflame.com/gcu-memory huawei.com/Ascend310P-core huawei.com/Ascend310P-memory huawei.com/Ascend910A-core "
    "huawei.com/Ascend910A-memory huawei.com/Ascend910B2-core huawei.com/Ascend910B2-memory "
    "huawei.com/Ascend910B3-core huawei.com/Ascend910B3-memory huawei.com/Ascend910B4-core "
    "huawei.com/Ascend910B4-memory huawei.com/Ascend910B4-1-core huawei.com/Ascend910B4-1-memory "
    "huawei.com/Ascend910C-core huawei.com/Ascend910C-memory hygon.com/dcucores hygon.com/dcumem "
    "iluvatar.ai/BI-V100.vCore iluvatar.ai/BI-V100.vMem iluvatar.ai/BI-V150.vCore iluvatar.ai/BI-V150.vMem "
    "iluvatar.ai/MR-V100.vCore iluvatar.ai/MR-V100.vMem iluvatar.ai/MR-V50.vCore iluvatar.ai/MR-V50.vMem "
    "kunlunxin.com/vxpu-memory metax-tech.com/vcore metax-tech.com/vmemory mthreads.com/sgpu-core "
    "mthreads.com/sgpu-memory";

/// The section `nvidia` of its device configuration, with the chart's defaults.
struct Devices {
    Name count{"nvidia.com/gpu"};
    Name memory{"nvidia.com/gpumem"};
    Name percentage{"nvidia.com/gpumem-percentage"};
    Name cores{"nvidia.com/gpucores"};
    Name priority{"nvidia.com/priority"};
    int defaultMemory = 0; ///< 0 is all of a card's.
    int defaultCores = 0;
    int defaultCount = 1;
    int memoryFactor = 1;
    Name runtimeClass;
};

struct DeviceConfig : Object {
    Devices devices;
};

/// Its entry in a MutatingWebhookConfiguration.
struct Webhook : Object {
    LabelSelector namespaces;
    LabelSelector pods;
};

/// Nobody writes one: it is what the rest of the input implies.
struct Installation : Object {
    Name schedulerName = kScheduler; ///< That the webhook gives a pod; empty if it gives none.
    bool overwritesDefault = true;
    Name nodePolicy;
    Name cardPolicy;
    Labels nodeSelector; ///< It registers no other nodes.
    Devices devices;     ///< Unless there is a DeviceConfig.
};

} // namespace stowage::api::hami
