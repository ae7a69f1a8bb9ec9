# The pod counts after 2 min and the first pool has no stock. It is tried again after 1 min, and then after 2 and 3, not 4.
# args: --until 10m
# expect: [.events[] | select(.type == "ScaleUpFailed") | .time] == [120, 180, 300, 480]
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  autoscaler: {newPodScaleUpDelay: 2m, initialNodeGroupBackoffDuration: 1m, maxNodeGroupBackoffDuration: 3m}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8, pods: 110}}}}
  maxReplicas: 8
  providerStock: 0
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: train}
spec:
  replicas: 1
  selector: {matchLabels: {app: train}}
  template:
    metadata: {labels: {app: train}}
    spec:
      containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]
