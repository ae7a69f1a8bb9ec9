# A node that is deleted takes its dead GPU with it. Another that joins under its name has all of its own.
# expect: running("wants-both") == 1 and stuck("wants-both") == 0
# expect: .summary.gpusFailed == 0
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: "8", pods: "110", nvidia.com/gpu: "2"}}
---
apiVersion: v1
kind: Pod
metadata: {name: wants-both, annotations: {stowage/submit-at: 4m}}
spec:
  containers: [{name: main, resources: {limits: {nvidia.com/gpu: "2"}}}]
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  timeline:
  - {at: 1m, failDevice: {node: n1, device: gpu-0}}
  - {at: 2m, delete: {kind: Node, name: n1}}
  - at: 3m
    apply:
    - {apiVersion: v1, kind: Node, metadata: {name: n1}, status: {allocatable: {cpu: "8", pods: "110", nvidia.com/gpu: "2"}}}
