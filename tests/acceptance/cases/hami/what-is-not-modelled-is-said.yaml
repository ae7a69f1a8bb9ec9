# Each of these could change a placement.
# expect: noticed("MIG mode") and noticed("topology-aware") and noticed("own quota on limits.nvidia.com/gpumem")
# expect: noticed("sharing of hygon.com/dcunum") and noticed("only NVIDIA's GPUs are shared") and running("dcu") == 1
# expect: noticed("device-scoring-weights") and noticed("Write 8192 for 8Gi") and noticed("would refuse a pod that HAMi has not placed")
# expect: noticed("cannot be read.*HAMi places nothing there") and noticed("it runs pods of HAMi's")
apiVersion: v1
kind: Node
metadata:
  name: a100
  annotations:
    hami.io/node-nvidia-register: '[{"id":"GPU-6f1d2c3b-4a5e-4f60-8a7b-9c0d1e2f3a4b","count":10,"devmem":81920,"devcore":100,"type":"NVIDIA A100-SXM4-80GB","mode":"mig","health":true},
      {"id":"GPU-0b9a8c7d-6e5f-4a3b-9c2d-1e0f9a8b7c6d","count":10,"devmem":81920,"devcore":100,"type":"NVIDIA A100-SXM4-80GB","mode":"hami-core","health":true}]'
status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110, nvidia.com/gpu: 20}}
---
apiVersion: v1
kind: Node
metadata:
  name: torn
  annotations:
    hami.io/node-nvidia-register: '[{"id":"GPU-a","count":'
spec: {unschedulable: true}
status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110, nvidia.com/gpu: 1}}
---
apiVersion: v1
kind: Node
metadata: {name: hygon, annotations: {hami.io/node-dcu-register: 'DCU-0,4,32768,100,DCU-Z100,0,true:'}}
status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110, hygon.com/dcunum: 4}}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: shares}
spec: {hard: {limits.nvidia.com/gpumem: 3000}}
---
apiVersion: v1
kind: Pod
metadata: {name: plain}
spec:
  containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: linked, annotations: {hami.io/gpu-scheduler-policy: topology-aware, hami.io/device-scoring-weights: 'slot=1'}}
spec:
  schedulerName: hami-scheduler
  containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 1000}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: dcu}
spec:
  schedulerName: hami-scheduler
  containers: [{name: main, image: example.com/app, resources: {limits: {hygon.com/dcunum: 1, hygon.com/dcumem: 2000}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: bytes}
spec:
  schedulerName: hami-scheduler
  containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 8Gi}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: stray}
spec:
  schedulerName: hami-scheduler
  nodeName: torn
  containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 1}}}]
