# A server has 40 places and 92,136 MiB, but four cards of 23,034, and two on each NUMA node.
# ask: explain pod/many => says("Needs shares of 6 different GPUs; the most on a server that it may use is 4") and offers("a share of 4 GPUs")
# ask: explain pod/large => says("Needs 30000 MiB of one GPU; even with no other pod") and offers("23034 MiB")
# ask: explain pod/bound => says("Needs 3 GPUs on one NUMA node") and first_fix("drop its annotation nvidia.com/numa-bind")
# expect: pod("many").message | startswith("0/2 nodes are available: 1 NodeInsufficientDevice, 1 node unregistered.")
apiVersion: v1
kind: Node
metadata:
  name: l4
  annotations:
    hami.io/node-nvidia-register: '[{"id":"GPU-a","count":10,"devmem":23034,"devcore":100,"type":"NVIDIA L4","mode":"hami-core","health":true},
      {"id":"GPU-b","count":10,"devmem":23034,"devcore":100,"type":"NVIDIA L4","mode":"hami-core","health":true},
      {"id":"GPU-c","count":10,"devmem":23034,"devcore":100,"type":"NVIDIA L4","mode":"hami-core","health":true,"numa":1},
      {"id":"GPU-d","count":10,"devmem":23034,"devcore":100,"type":"NVIDIA L4","mode":"hami-core","health":true,"numa":1}]'
status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110, nvidia.com/gpu: 40}}
---
apiVersion: v1
kind: Node
metadata: {name: cpu}
status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110}}
---
apiVersion: v1
kind: Pod
metadata: {name: many}
spec:
  schedulerName: hami-scheduler
  containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 6, nvidia.com/gpumem: 1000}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: large}
spec:
  schedulerName: hami-scheduler
  containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 30000}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: bound, annotations: {nvidia.com/numa-bind: 'true'}}
spec:
  schedulerName: hami-scheduler
  containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 3, nvidia.com/gpumem: 1000}}}]
