# At the warning it drains the node, and launches on demand, since it avoids that spot offering for three minutes.
# args: --until 66m
# expect: in_phase("serve"; "Failed")[0].endedAt == 3630
# expect: in_phase("serve"; "Running")[0].startedAt | near(3901; 2)
# expect: domains_of("serve"; "karpenter.sh/capacity-type") == ["on-demand"]
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  autoscaler: {model: Karpenter}
  timeline: [{at: 1h, reclaimNode: gpu-0}]
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8, pods: 110}}}}
  maxReplicas: 4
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
