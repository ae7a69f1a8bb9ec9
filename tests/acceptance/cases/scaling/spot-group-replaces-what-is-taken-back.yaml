# Nobody acts on the warning. The node goes two minutes later with its pod, and the provider's group orders another.
# expect: (.nodes[] | select(.name == "gpu-0") | .removedAt) == 3720 and in_phase("serve"; "Failed")[0].endedAt == 3720
# expect: nodes_of("serve") == ["gpu-1"] and in_phase("serve"; "Running")[0].startedAt == 4020
# expect: .summary.cost | near(15 * 3720 / 3600; 0.01)
# expect: noticed("there is no spot node owned-0")
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  autoscaler: {model: None}
  timeline: [{at: 1h, reclaimNode: gpu-0}, {at: 1h, reclaimNode: owned-0}]
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8, pods: 110}}}}
  replicas: 1
  pricePerHour: 50
  spot: {pricePerHour: 15}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: owned}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 1, pods: 110}}}}
  replicas: 1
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
