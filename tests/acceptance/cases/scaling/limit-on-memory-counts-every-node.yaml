# The fixed node's 512Gi count too, so 1.2Ti leave room for one more.
# expect: pool_size("gpu") == 1 and running("train") == 1
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  autoscaler: {maxMemoryTotal: 1.2Ti}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: fixed}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 1, pods: 110}}}}
  replicas: 1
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
