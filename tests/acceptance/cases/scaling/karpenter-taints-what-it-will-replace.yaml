# A pod that comes while the replacement is launching is kept off the old node, and so is never evicted.
# args: --until 1h
# expect: pool_size("large") == 0 and failed("late") == 0 and running("late") == 1 and .disagreements == []
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  autoscaler: {model: Karpenter}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: large}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8, pods: 110}}}}
  replicas: 1
  minReplicas: 0
  pricePerHour: 40
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: small}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 2, pods: 110}}}}
  maxReplicas: 2
  pricePerHour: 5
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: serve}
spec:
  replicas: 1
  selector: {matchLabels: {app: serve}}
  template:
    metadata: {labels: {app: serve}}
    spec:
      containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: late, annotations: {stowage/submit-at: 2m}}
spec:
  replicas: 1
  selector: {matchLabels: {app: late}}
  template:
    metadata: {labels: {app: late}}
    spec:
      containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]
