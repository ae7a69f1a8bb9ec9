# One pod's template is in another namespace, and the other's misspells its class.
# expect: [.pods[] | select(.phase == "Pending")] | length == 2
---
{apiVersion: v1, kind: Node, metadata: {name: a, labels: {kubernetes.io/hostname: a}}, spec: {},
 status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110}}}
---
{apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: a-gpu}, spec: {driver: gpu.example.com, nodeName: a,
 pool: {name: a, generation: 1, resourceSliceCount: 1}, devices: [{name: gpu-0}, {name: gpu-1}]}}
---
{apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: gpu.example.com}, spec: {}}
---
{apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, metadata: {name: one, namespace: other}, spec: {spec: {devices: {requests: [
 {name: gpu, exactly: {deviceClassName: gpu.example.com}}]}}}}
---
{apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, metadata: {name: slip}, spec: {spec: {devices: {requests: [
 {name: gpu, exactly: {deviceClassName: gpu.exmaple.com}}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: elsewhere}, spec: {containers: [{name: main, resources: {limits: {cpu: 1}}}],
 resourceClaims: [{name: gpu, resourceClaimTemplateName: one}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: slip}, spec: {containers: [{name: main, resources: {limits: {cpu: 1}}}],
 resourceClaims: [{name: gpu, resourceClaimTemplateName: slip}]}}
