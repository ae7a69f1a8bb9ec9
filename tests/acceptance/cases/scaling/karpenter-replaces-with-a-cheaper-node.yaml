# One small pod is left on a large node, so a small node is launched and, once it is Ready, the large one is drained.
# expect: pool_size("large") == 0 and nodes_of("serve") == ["small-0"]
# expect: (.nodes[] | select(.name == "small-0") | .addedAt) <= (in_phase("serve"; "Failed")[0].endedAt - 30)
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
  template: {node: {status: {allocatable: {cpu: 8, memory: 32Gi, nvidia.com/gpu: 1, pods: 110}}}}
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
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  autoscaler: {model: Karpenter}
