# One selector abbreviates the model, and the other reads an attribute that one of the devices lacks.
# expect: [.pods[] | select(.phase == "Pending")] | length == 2
---
{apiVersion: v1, kind: Node, metadata: {name: a, labels: {kubernetes.io/hostname: a}}, spec: {},
 status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110}}}
---
{apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: a-gpu}, spec: {driver: gpu.example.com, nodeName: a,
 pool: {name: a, generation: 1, resourceSliceCount: 1}, devices: [{name: old}, {name: gpu-0, attributes: {model: {string: NVIDIA H100}}}]}}
---
{apiVersion: v1, kind: Node, metadata: {name: b, labels: {kubernetes.io/hostname: b}}, spec: {},
 status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110}}}
---
{apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: b-gpu}, spec: {driver: gpu.example.com, nodeName: b,
 pool: {name: b, generation: 1, resourceSliceCount: 1}, devices: [{name: gpu-0, attributes: {model: {string: NVIDIA H100}}}]}}
---
{apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: gpu.example.com}, spec: {}}
---
{apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, metadata: {name: short}, spec: {spec: {devices: {requests: [
 {name: gpu, exactly: {deviceClassName: gpu.example.com, selectors: [{cel: {expression: '"model" in device.attributes["gpu.example.com"] && device.attributes["gpu.example.com"].model == "h100"'}}]}}]}}}}
---
{apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, metadata: {name: rash}, spec: {spec: {devices: {requests: [
 {name: gpu, exactly: {deviceClassName: gpu.example.com, selectors: [{cel: {expression: 'device.attributes["gpu.example.com"].model == "NVIDIA H100"'}}]}}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: short}, spec: {containers: [{name: main, resources: {limits: {cpu: 1}}}],
 resourceClaims: [{name: gpu, resourceClaimTemplateName: short}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: rash}, spec: {containers: [{name: main, resources: {limits: {cpu: 1}}}],
 nodeSelector: {kubernetes.io/hostname: a}, resourceClaims: [{name: gpu, resourceClaimTemplateName: rash}]}}
