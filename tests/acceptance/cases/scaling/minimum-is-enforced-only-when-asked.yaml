# expect: pool_size("gpu") == 3
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  autoscaler: {enforceNodeGroupMinSize: true}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8, pods: 110}}}}
  replicas: 1
  minReplicas: 3
  maxReplicas: 8
