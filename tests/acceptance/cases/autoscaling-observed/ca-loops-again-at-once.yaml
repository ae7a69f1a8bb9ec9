# Seen on Cluster Autoscaler 33c3f97b: two pools are grown in one second, since a loop that has ordered is followed by another
# at once. The pods set off a loop at 3 s, for which they are too new, and the period counts from that one.
# args: --until 5m
# expect: [started("for-a"), started("for-b")] == [73, 73]
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec: {autoscaler: {model: ClusterAutoscaler}}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: a}
spec:
  template: {node: {status: {allocatable: {cpu: 4, memory: 4Gi, pods: 110}}}}
  replicas: 0
  minReplicas: 0
  maxReplicas: 1
  provisionDelay: 1m
---
apiVersion: v1
kind: Pod
metadata: {name: for-a, annotations: {stowage/submit-at: 3s}}
spec:
  nodeSelector: {stowage/pool: a}
  containers: [{name: main, image: work, resources: {requests: {cpu: 1}}}]
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: b}
spec:
  template: {node: {status: {allocatable: {cpu: 4, memory: 4Gi, pods: 110}}}}
  replicas: 0
  minReplicas: 0
  maxReplicas: 1
  provisionDelay: 1m
---
apiVersion: v1
kind: Pod
metadata: {name: for-b, annotations: {stowage/submit-at: 3s}}
spec:
  nodeSelector: {stowage/pool: b}
  containers: [{name: main, image: work, resources: {requests: {cpu: 1}}}]
