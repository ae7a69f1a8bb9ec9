# Once the spot offering is no longer avoided, the on-demand node is replaced by it.
# expect: domains_of("serve"; "karpenter.sh/capacity-type") == ["spot"] and .summary.costPerHour == 15
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  autoscaler: {model: Karpenter}
  timeline:
  - {at: 1h, reclaimNode: gpu-0}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8, pods: 110}}}}
  maxReplicas: 4
  provisionDelay: 1m
  pricePerHour: 50
  spot: {pricePerHour: 15}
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
