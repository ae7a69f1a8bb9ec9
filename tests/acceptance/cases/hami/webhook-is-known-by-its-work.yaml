# The input has no webhook, but a recorded pod has HAMi's scheduler and its template has none. The second replica goes
# the same way.
# expect: running("serve") == 2 and noticed("webhook, which is not in the input")
apiVersion: v1
kind: Node
metadata:
  name: l4
  creationTimestamp: '2026-03-02T10:00:00Z'
  annotations:
    hami.io/node-nvidia-register: '[{"id":"GPU-6f1d2c3b-4a5e-4f60-8a7b-9c0d1e2f3a4b","count":10,"devmem":23034,"devcore":100,"type":"NVIDIA L4","mode":"hami-core","health":true}]'
status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110, nvidia.com/gpu: 10}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: serve, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  replicas: 2
  selector: {matchLabels: {app: serve}}
  template:
    metadata: {labels: {app: serve}}
    spec:
      containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 6000}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: serve-5d4f7c9b8-x7k2p, creationTimestamp: '2026-03-02T10:00:00Z', labels: {app: serve, pod-template-hash: 5d4f7c9b8},
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: serve-5d4f7c9b8, controller: true}], annotations: {hami.io/vgpu-devices-allocated: 'GPU-6f1d2c3b-4a5e-4f60-8a7b-9c0d1e2f3a4b,NVIDIA,6000,0:;'}}
spec:
  schedulerName: hami-scheduler
  nodeName: l4
  containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 6000}}}]
status:
  phase: Running
