# Two reserved nodes go before the pool that is cheaper on demand. That one has one in stock, so the last is on demand.
# expect: running("train") == 4 and pool_size("reserved") == 3 and pool_size("cheap") == 1
apiVersion: stowage/v1
kind: NodePool
metadata: {name: reserved}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8, pods: 110}}}}
  maxReplicas: 8
  pricePerHour: 50
  reservation: {nodes: 2, pricePerHour: 30}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: cheap}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8, pods: 110}}}}
  maxReplicas: 8
  pricePerHour: 40
  providerStock: 1
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: train}
spec:
  replicas: 4
  selector: {matchLabels: {app: train}}
  template:
    metadata: {labels: {app: train}}
    spec:
      containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  autoscaler: {model: Karpenter}
