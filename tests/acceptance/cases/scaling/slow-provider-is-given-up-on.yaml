# Nodes that take over 15 minutes never join, and trying again does not keep the run going for its 30 days.
# expect: .nodes == [] and pending("serve") == 1 and .time < 86400
# expect: any(.events[]; .type == "ScaleUpTimedOut" and (.message | startswith("Nodes added to group slow failed to register within")))
apiVersion: stowage/v1
kind: NodePool
metadata: {name: slow}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8, pods: 110}}}}
  maxReplicas: 4
  provisionDelay: 20m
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
