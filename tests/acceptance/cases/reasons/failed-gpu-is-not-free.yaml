# Of 32 GPUs one has failed, and the claim's selector matches none. All three commands give that cause, and 31 free.
# args: --until 2m
# expect: .summary | .gpusFree == 31 and .gpusFailed == 1
# ask: explain => .gpusFree == 31 and .gpusFailed == 1 and (.waiting[0].summary | test("meets its selector"))
# ask: explain pod/p => ([.freeGpus[].gpus] | add) == 31 and (.summary | test("meets its selector.* 31 GPUs are free"))
# ask: explain pod/p => .nearestMisses == [] and (.summary | test("has failed") | not)
# ask: review => .summary.gpusFree == 31 and .summary.gpusFailed == 1 and (.causes[0].cause | test("meets its selector"))
{apiVersion: stowage/v1, kind: NodePool, metadata: {name: h100}, spec: {machine: hgx-h100, replicas: 4}}
---
{apiVersion: stowage/v1, kind: Scenario, spec: {timeline: [{at: 1m, failDevice: {node: h100-0, device: gpu-0}}]}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: gpu}
spec:
  devices:
    requests:
    - name: gpu
      exactly:
        deviceClassName: gpu.nvidia.com
        selectors: [{cel: {expression: "device.capacity['gpu.nvidia.com'].memory.isGreaterThan(quantity('1Ti'))"}}]
---
apiVersion: v1
kind: Pod
metadata: {name: p}
spec: {resourceClaims: [{name: gpu, resourceClaimName: gpu}], containers: [{name: c, image: i}]}
