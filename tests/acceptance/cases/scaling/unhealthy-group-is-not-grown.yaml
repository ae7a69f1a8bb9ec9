# All four of its nodes are unready, which is under 45% of the cluster.
# args: --until 10m
# expect: pool_size("gpu") == 4 and any(.events[]; .message | contains("1 not ready for scale-up"))
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  autoscaler: {model: ClusterAutoscaler}
  timeline:
  - {at: 1m, failNodes: {stowage/pool: gpu}}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8, pods: 110}}}}
  replicas: 4
  maxReplicas: 8
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: cpu}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 0, pods: 110}}}}
  replicas: 10
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: serve, annotations: {stowage/submit-at: 3m}}
spec:
  replicas: 1
  selector: {matchLabels: {app: serve}}
  template:
    metadata: {labels: {app: serve}}
    spec:
      containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]
