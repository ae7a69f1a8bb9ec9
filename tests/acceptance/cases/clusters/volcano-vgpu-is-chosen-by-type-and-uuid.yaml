# deviceshare keeps a pod to the cards that its annotations choose, though another has room.
# args: --until 1m
# expect: running("on-t4") == 1 and pending("also-on-t4") == 1 and pending("by-serial") == 1 and pending("wants-mig") == 1
# expect: running("not-t4") == 1
apiVersion: v1
kind: Node
metadata:
  name: mixed
  annotations:
    volcano.sh/node-vgpu-register: 'GPU-a,10,15360,NVIDIA-Tesla T4,true,hami-core:GPU-b,10,23034,NVIDIA-NVIDIA L4,true,hami-core:'
status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110, volcano.sh/vgpu-number: 20, volcano.sh/vgpu-memory: 38394}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-t4, annotations: {nvidia.com/use-gputype: t4}}
spec:
  schedulerName: volcano
  containers: [{name: main, image: example.com/app, resources: {limits: {volcano.sh/vgpu-number: 1, volcano.sh/vgpu-memory: 15000}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: also-on-t4, annotations: {nvidia.com/use-gputype: T4, stowage/submit-at: 5s}}
spec:
  schedulerName: volcano
  containers: [{name: main, image: example.com/app, resources: {limits: {volcano.sh/vgpu-number: 1, volcano.sh/vgpu-memory: 1000}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: by-serial, annotations: {volcano.sh/vgpu-use-gpuuuid: GPU-a, stowage/submit-at: 5s}}
spec:
  schedulerName: volcano
  containers: [{name: main, image: example.com/app, resources: {limits: {volcano.sh/vgpu-number: 1, volcano.sh/vgpu-memory: 1000}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: wants-mig, annotations: {volcano.sh/vgpu-mode: mig}}
spec:
  schedulerName: volcano
  containers: [{name: main, image: example.com/app, resources: {limits: {volcano.sh/vgpu-number: 1, volcano.sh/vgpu-memory: 1000}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: not-t4, annotations: {nvidia.com/nouse-gputype: T4}}
spec:
  schedulerName: volcano
  containers: [{name: main, image: example.com/app, resources: {limits: {volcano.sh/vgpu-number: 1, volcano.sh/vgpu-memory: 1000}}}]
