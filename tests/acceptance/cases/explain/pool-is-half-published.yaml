# The driver has published one of its two slices.
# expect: [.pods[] | select(.phase == "Pending")] | length == 1
---
{apiVersion: v1, kind: Node, metadata: {name: a, labels: {kubernetes.io/hostname: a}}, spec: {},
 status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110}}}
---
{apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: a-gpu}, spec: {driver: gpu.example.com, nodeName: a,
 pool: {name: a, generation: 1, resourceSliceCount: 2}, devices: [{name: gpu-0}]}}
---
{apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: gpu.example.com}, spec: {}}
---
{apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, metadata: {name: one}, spec: {spec: {devices: {requests: [
 {name: gpu, exactly: {deviceClassName: gpu.example.com}}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: user}, spec: {containers: [{name: main, resources: {limits: {cpu: 1}}}],
 resourceClaims: [{name: gpu, resourceClaimTemplateName: one}]}}
