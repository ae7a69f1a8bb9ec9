# `safe-to-evict` lets the node be chosen, and the budget then refuses each eviction.
# expect: .time < 7200 and running("d") == 1 and pool_size("p") == 1
apiVersion: stowage/v1
kind: NodePool
metadata: {name: p}
spec: {machine: cpu-server, replicas: 1, minReplicas: 0, maxReplicas: 1}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: b}
spec:
  maxUnavailable: 0
  selector:
    matchLabels: {app: d}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: d}
spec:
  replicas: 1
  selector:
    matchLabels: {app: d}
  template:
    metadata:
      labels: {app: d}
      annotations: {cluster-autoscaler.kubernetes.io/safe-to-evict: 'true'}
    spec:
      containers:
      - name: m
        image: x
        resources:
          requests: {cpu: 1}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: s}
spec:
  timeline:
  - at: 1m
    apply:
    - apiVersion: v1
      kind: Node
      metadata:
        name: big
        labels: {kubernetes.io/hostname: big}
      status:
        allocatable: {cpu: 64, memory: 64Gi, pods: 110}
