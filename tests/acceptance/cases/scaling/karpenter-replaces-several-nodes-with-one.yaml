# No small node at 5 can be replaced by the medium one at 9, but two can, and so can all three, if the budget lets them go.
# args: --until 1h
# expect: pool_size("small") == 0 and nodes_of("serve") == ["medium-0"] and running("serve") == 3
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  autoscaler: {model: Karpenter}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: default}
spec:
  template: {spec: {requirements: []}}
  disruption: {budgets: [{nodes: "100%"}]}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: small}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 1, pods: 110}}}}
  replicas: 3
  minReplicas: 0
  pricePerHour: 5
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: medium}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 4, pods: 110}}}}
  maxReplicas: 2
  pricePerHour: 9
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: serve}
spec:
  replicas: 3
  selector: {matchLabels: {app: serve}}
  template:
    metadata: {labels: {app: serve}}
    spec:
      containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]
