# A share is free once its pod ends. A card that is cordoned, or registered as unhealthy, gets no pod.
# args: --until 1h
# expect: succeeded("first") == 1 and started("second") == 600
# expect: pod("pair").message | startswith("0/1 nodes are available: 1 1/3 AllocatedCardsInsufficientRequest, 1/3 CardCordoned, 1/3 CardNotHealth.")
# ask: explain pod/pair => says("unhealthy or cordoned") and offers("uncordon the GPUs of l4")
apiVersion: v1
kind: Node
metadata:
  name: l4
  annotations:
    hami.io/node-nvidia-register: '[{"id":"GPU-a","count":10,"devmem":23034,"devcore":100,"type":"NVIDIA L4","mode":"hami-core","health":true},
      {"id":"GPU-b","count":10,"devmem":23034,"devcore":100,"type":"NVIDIA L4","mode":"hami-core","health":false},
      {"id":"GPU-c","count":10,"devmem":23034,"devcore":100,"type":"NVIDIA L4","mode":"hami-core","health":true}]'
    hami.io/device-cordon: GPU-c
status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110, nvidia.com/gpu: 30}}
---
apiVersion: v1
kind: Pod
metadata: {name: first, annotations: {stowage/duration: 10m}}
spec:
  schedulerName: hami-scheduler
  restartPolicy: Never
  containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 20000}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: second}
spec:
  schedulerName: hami-scheduler
  containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 20000}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: pair}
spec:
  schedulerName: hami-scheduler
  containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 2, nvidia.com/gpumem: 1000}}}]
