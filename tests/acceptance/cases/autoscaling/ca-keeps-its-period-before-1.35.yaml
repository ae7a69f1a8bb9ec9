# Before 1.35 the Cluster Autoscaler keeps to its period, so each pool takes a loop of its own.
# args: --until 5m --kubernetes-version 1.34
# expect: ([started("for-a"), started("for-b")] | sort) == [70, 80]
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
