# One node is reserved and two are to be had on spot, so the fourth is on demand: 30 + 2 x 15 + 50 an hour.
# args: --until 1h
# expect: running("train") == 4 and ([.nodes[] | select(.pool == "gpu" and .removedAt == null) | .labels["karpenter.sh/capacity-type"]] | sort) == ["on-demand", "reserved", "spot", "spot"]
# expect: .summary.costPerHour == 110 and .pools[0].spot == 2 and .pools[0].reservedInUse == 1
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  autoscaler: {model: Karpenter}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8, pods: 110}}}}
  maxReplicas: 8
  pricePerHour: 50
  reservation: {nodes: 1, pricePerHour: 30}
  spot: {pricePerHour: 15, stock: 2}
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
