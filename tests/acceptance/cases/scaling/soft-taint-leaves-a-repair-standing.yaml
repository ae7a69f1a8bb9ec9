# The autoscaler puts its soft taint on the node and takes it off. Neither makes the node fail again.
# args: --until 10m
# expect: running("d") == 1 and failed("d") == 0
apiVersion: v1
kind: Node
metadata:
  name: n0
  labels: {kubernetes.io/hostname: n0, karpenter.sh/nodepool: gen}
status:
  allocatable: {cpu: 4, memory: 64Gi, pods: 110}
  conditions:
  - {type: Ready, status: 'False'}
---
apiVersion: stowage/v1
kind: NodePool
metadata:
  name: p
  annotations: {stowage/adopts: gen}
spec: {machine: cpu-server, maxReplicas: 1}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: d
  annotations: {stowage/submit-at: 2m}
spec:
  replicas: 1
  selector:
    matchLabels: {app: d}
  template:
    metadata:
      labels: {app: d}
    spec:
      containers:
      - name: m
        image: x
        resources:
          requests: {cpu: 3}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: s}
spec:
  autoscaler: {model: ClusterAutoscaler}
  timeline:
  - {at: 1m, repairNode: n0}
