# A type is matched as part of the card's, in any case of letters; a UUID is matched whole.
# expect: nodes_of("by-type") == ["a100"] and nodes_of("not-a100") == ["l4"] and nodes_of("by-serial") == ["l4"]
# expect: pod("absent").message | startswith("0/2 nodes are available: 2 1/1 CardTypeMismatch.")
# expect: pod("avoids").message | startswith("0/2 nodes are available: 1 1/1 CardTypeMismatch, 1 1/1 CardUuidMismatch.")
# ask: explain pod/absent => says("annotations choose") and first_fix("accept the type")
apiVersion: v1
kind: Node
metadata:
  name: a100
  annotations:
    hami.io/node-nvidia-register: '[{"id":"GPU-6f1d2c3b-4a5e-4f60-8a7b-9c0d1e2f3a4b","count":10,"devmem":81920,"devcore":100,"type":"NVIDIA A100-SXM4-80GB","mode":"hami-core","health":true}]'
status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110, nvidia.com/gpu: 10}}
---
apiVersion: v1
kind: Node
metadata:
  name: l4
  annotations:
    hami.io/node-nvidia-register: '[{"id":"GPU-0b9a8c7d-6e5f-4a3b-9c2d-1e0f9a8b7c6d","count":10,"devmem":23034,"devcore":100,"type":"NVIDIA L4","mode":"hami-core","health":true}]'
status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110, nvidia.com/gpu: 10}}
---
apiVersion: v1
kind: Pod
metadata: {name: by-type, annotations: {nvidia.com/use-gputype: 'h100, a100'}}
spec:
  schedulerName: hami-scheduler
  containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 1000}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: not-a100, annotations: {nvidia.com/nouse-gputype: A100}}
spec:
  schedulerName: hami-scheduler
  containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 1000}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: by-serial, annotations: {nvidia.com/use-gpuuuid: GPU-0b9a8c7d-6e5f-4a3b-9c2d-1e0f9a8b7c6d}}
spec:
  schedulerName: hami-scheduler
  containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 1000}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: absent, annotations: {nvidia.com/use-gputype: H100}}
spec:
  schedulerName: hami-scheduler
  containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 1000}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: avoids, annotations: {nvidia.com/use-gputype: L4, nvidia.com/nouse-gpuuuid: GPU-0b9a8c7d-6e5f-4a3b-9c2d-1e0f9a8b7c6d}}
spec:
  schedulerName: hami-scheduler
  containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 1000}}}]
