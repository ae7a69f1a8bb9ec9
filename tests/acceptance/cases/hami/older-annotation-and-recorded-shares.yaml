# Releases before 2.8 register cards with commas and colons. What a pod holds is what its annotation says, though its
# spec names no memory, and an init container's share is free again. 2,768 and 12,768 MiB are left, so 13,000 wait.
# expect: .summary.gpus == 2 and .summary.gpusAllocated == 2
# expect: tenant("default").gpus | near(50000 / 32768; 0.001)
# expect: pod("large").message == pod("large").recordedMessage
# ask: explain pod/large => says("Needs 13000 MiB of one GPU; the most free on one that it may use is 12768") and says("15536 MiB are free in all")
apiVersion: v1
kind: Node
metadata:
  name: v100
  creationTimestamp: '2026-03-02T10:00:00Z'
  annotations:
    hami.io/node-nvidia-register: 'GPU-6f1d2c3b-4a5e-4f60-8a7b-9c0d1e2f3a4b,10,32768,100,NVIDIA-Tesla V100-PCIE-32GB,0,true:GPU-0b9a8c7d-6e5f-4a3b-9c2d-1e0f9a8b7c6d,10,32768,100,NVIDIA-Tesla V100-PCIE-32GB,1,true,1,hami-core:'
status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110, nvidia.com/gpu: 20}}
---
apiVersion: v1
kind: Node
metadata: {name: cpu}
status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110}}
---
apiVersion: v1
kind: Pod
metadata: {name: first, creationTimestamp: '2026-03-02T10:00:00Z', annotations: {hami.io/vgpu-devices-allocated: 'GPU-6f1d2c3b-4a5e-4f60-8a7b-9c0d1e2f3a4b,NVIDIA,30000,0:;'}}
spec:
  schedulerName: hami-scheduler
  nodeName: v100
  containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 1}}}]
status:
  phase: Running
---
apiVersion: v1
kind: Pod
metadata: {name: second, creationTimestamp: '2026-03-02T10:00:00Z', annotations: {hami.io/vgpu-devices-allocated: 'GPU-0b9a8c7d-6e5f-4a3b-9c2d-1e0f9a8b7c6d,NVIDIA,32000,0:;GPU-0b9a8c7d-6e5f-4a3b-9c2d-1e0f9a8b7c6d,NVIDIA,20000,0:;'}}
spec:
  schedulerName: hami-scheduler
  nodeName: v100
  initContainers: [{name: warm, image: example.com/app, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 32000}}}]
  containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 20000}}}]
status:
  phase: Running
---
apiVersion: v1
kind: Pod
metadata: {name: large, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  schedulerName: hami-scheduler
  containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 13000}}}]
status:
  phase: Pending
  conditions:
  - type: PodScheduled
    status: 'False'
    reason: Unschedulable
    message: '0/2 nodes are available: 1 2/2 CardInsufficientMemory, 1 node unregistered. preemption: 0/2 nodes are available: 2 No preemption victims found for incoming pod.'
