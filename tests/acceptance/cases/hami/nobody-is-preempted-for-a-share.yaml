# kube-scheduler looks for victims without the extender, finds that the pod fits beside them all, and gives up.
# args: --until 10m
# expect: running("low") == 1 and pending("high") == 1
# expect: pod("high").message == "0/1 nodes are available: 1 1/1 CardInsufficientMemory. preemption: expected at least one victim pod on node \"l4\""
# ask: explain pod/high => any(.chain[]; .says | test("HAMi preempts nobody"))
apiVersion: v1
kind: Node
metadata:
  name: l4
  annotations:
    hami.io/node-nvidia-register: '[{"id":"GPU-6f1d2c3b-4a5e-4f60-8a7b-9c0d1e2f3a4b","count":10,"devmem":23034,"devcore":100,"type":"NVIDIA L4","mode":"hami-core","health":true}]'
status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110, nvidia.com/gpu: 10}}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: urgent}
value: 1000
---
apiVersion: v1
kind: Pod
metadata: {name: low}
spec:
  schedulerName: hami-scheduler
  containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 20000}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: high, annotations: {stowage/submit-at: 1m}}
spec:
  schedulerName: hami-scheduler
  priorityClassName: urgent
  containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 20000}}}]
