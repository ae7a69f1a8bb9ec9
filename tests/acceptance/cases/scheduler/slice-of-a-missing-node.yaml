# The slice misspells its node, so the node has no GPU. That must not pass in silence.
# expect: .summary.gpus == 0 and noticed("its node Node-a is not in the input")
apiVersion: v1
kind: Node
metadata: {name: node-a}
status: {allocatable: {cpu: "8", pods: "110"}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: gpus}
spec:
  driver: gpu.nvidia.com
  nodeName: Node-a
  pool: {name: node-a, generation: 1, resourceSliceCount: 1}
  devices: [{name: gpu-0}]
