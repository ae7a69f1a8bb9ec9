# Its pod is evicted after 5 min or so and never ends. The node is then unneeded and unready for 20 min, and its place is free.
# args: --until 1h
# expect: nodes_of("serve") == ["gpu-1"] and (.nodes[] | select(.name == "gpu-0") | .removedAt | near(60 + 350 + 1200; 70)) and .disagreements == []
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  autoscaler: {model: ClusterAutoscaler}
  timeline:
  - {at: 1m, failNode: gpu-0}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  machine: hgx-h100
  replicas: 1
  minReplicas: 0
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
      containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]
---
{apiVersion: v1, kind: Node, metadata: {name: system}, status: {allocatable: {cpu: 1, pods: 110}}}
