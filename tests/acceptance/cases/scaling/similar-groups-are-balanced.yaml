# Five nodes even out two like groups, of which one has a node already. The third group has more CPUs, and gets none.
# args: --until 8m
# expect: pool_size("a") == 3 and pool_size("b") == 3 and pool_size("unlike") == 0
# expect: any(.events[]; .message | test("^pod triggered scale-up: \\[\\{. .->3 \\(max: 8\\)\\} \\{. .->3"))
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  autoscaler: {balanceSimilarNodeGroups: true}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: a}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8, pods: 110}}}}
  replicas: 1
  maxReplicas: 8
  zones: [a]
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: b}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8, pods: 110}}}}
  maxReplicas: 8
  zones: [b]
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: unlike}
spec:
  template: {node: {status: {allocatable: {cpu: 96, memory: 512Gi, nvidia.com/gpu: 8, pods: 110}}}}
  maxReplicas: 8
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: train}
spec:
  replicas: 6
  selector: {matchLabels: {app: train}}
  template:
    metadata: {labels: {app: train}}
    spec:
      containers: [{name: main, resources: {limits: {cpu: 60, nvidia.com/gpu: 8}}}]
