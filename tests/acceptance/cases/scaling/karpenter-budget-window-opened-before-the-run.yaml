# The window opens at 22:00 for 8 h, so it is open until 06:00 of the first day.
# args: --until 7h
# expect: [.nodes[].removedAt | near(21600; 60)] == [true, true]
apiVersion: stowage/v1
kind: NodePool
metadata: {name: p}
spec: {machine: cpu-server, replicas: 2, minReplicas: 0, maxReplicas: 5}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: gen}
spec:
  template:
    spec:
      requirements: []
  disruption:
    consolidateAfter: 0s
    budgets:
    - {nodes: '0', schedule: 0 22 * * *, duration: 8h}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: s}
spec:
  autoscaler: {model: Karpenter}
