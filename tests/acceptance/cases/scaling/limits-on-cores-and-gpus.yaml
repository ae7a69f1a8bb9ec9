# Cores allow three nodes of 64 and GPUs two of 8, so two are bought, and the third pod is told why not.
# expect: pool_size("gpu") == 2 and pending("train") == 1
# expect: any(.events[]; .message == "pod didn't trigger scale-up: 1 exceeded quota: \"cluster-wide\", resources: gpu")
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  autoscaler: {maxCoresTotal: 200, maxGpusTotal: 20}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8, pods: 110}}}}
  maxReplicas: 8
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: train}
spec:
  replicas: 3
  selector: {matchLabels: {app: train}}
  template:
    metadata: {labels: {app: train}}
    spec:
      containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]
