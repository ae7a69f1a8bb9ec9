# Spot goes before a machine that is cheaper on demand, but not for a pod that asks for on-demand.
# args: --until 1h
# expect: nodes_of("batch") == ["dear-0"] and ([.nodes[] | select(.pool == "dear" and .removedAt == null) | .labels["karpenter.sh/capacity-type"]] | sort) == ["spot"] and nodes_of("serve") == ["cheap-0"]
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  autoscaler: {model: Karpenter}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: dear}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8, pods: 110}}}}
  maxReplicas: 8
  pricePerHour: 50
  spot: {pricePerHour: 45}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: cheap}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8, pods: 110}}}}
  maxReplicas: 8
  pricePerHour: 40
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
      nodeSelector: {karpenter.sh/capacity-type: on-demand}
      containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: batch, annotations: {stowage/submit-at: 10m}}
spec:
  replicas: 1
  selector: {matchLabels: {app: batch}}
  template:
    metadata: {labels: {app: batch}}
    spec:
      containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]
