# A node that is Ready without its GPUs counts as upcoming: ordered at 30 s, Ready at 330 s, usable 10 min later.
# args: --until 1h
# expect: (.nodes | length) == 1 and .nodes[0].addedAt == 330 and started("train") == 930 and .disagreements == []
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8, pods: 110}}}}
  maxReplicas: 8
  devicesAppearAfter: 10m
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
