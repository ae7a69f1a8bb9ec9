# An edit that leaves `replicas` as it was written changes no size.
# args: --until 10m
# expect: pool_size("p") == 3 and running("d") == 3 and failed("d") == 0
apiVersion: v1
kind: Node
metadata:
  name: n0
  labels: {kubernetes.io/hostname: n0, karpenter.sh/nodepool: gen}
status:
  allocatable: {cpu: 4, memory: 64Gi, pods: 110}
---
apiVersion: v1
kind: Node
metadata:
  name: n1
  labels: {kubernetes.io/hostname: n1, karpenter.sh/nodepool: gen}
status:
  allocatable: {cpu: 4, memory: 64Gi, pods: 110}
---
apiVersion: v1
kind: Node
metadata:
  name: n2
  labels: {kubernetes.io/hostname: n2, karpenter.sh/nodepool: gen}
status:
  allocatable: {cpu: 4, memory: 64Gi, pods: 110}
---
apiVersion: stowage/v1
kind: NodePool
metadata:
  name: p
  annotations: {stowage/adopts: gen}
spec: {machine: cpu-server, maxReplicas: 5}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: d}
spec:
  replicas: 3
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
  timeline:
  - at: 2m
    apply:
    - apiVersion: stowage/v1
      kind: NodePool
      metadata:
        name: p
        annotations: {stowage/adopts: gen}
      spec: {machine: cpu-server, maxReplicas: 6}
