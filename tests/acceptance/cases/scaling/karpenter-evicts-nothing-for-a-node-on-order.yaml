# The small pod would fit beside the large one, on a node that is not there until 901 s.
# args: --until 14m
# expect: failed("serve") == 0 and running("serve") == 1
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  autoscaler: {model: Karpenter}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: small}
spec:
  template: {node: {status: {allocatable: {cpu: 4, memory: 512Gi, nvidia.com/gpu: 0, pods: 110}}}}
  replicas: 1
  minReplicas: 0
  pricePerHour: 1
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: large}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 0, pods: 110}}}}
  maxReplicas: 1
  provisionDelay: 15m
  pricePerHour: 9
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
      containers: [{name: main, resources: {limits: {cpu: 1}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: big}
spec:
  replicas: 1
  selector: {matchLabels: {app: big}}
  template:
    metadata: {labels: {app: big}}
    spec:
      containers: [{name: main, resources: {limits: {cpu: 32}}}]
