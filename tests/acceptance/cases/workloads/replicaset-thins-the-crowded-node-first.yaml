# Of three pods, the two that share a node go before the newest, which is alone.
# args: --until 10m
# expect: nodes_of("web") == ["late"]
apiVersion: v1
kind: Node
metadata:
  name: early
  labels: {kubernetes.io/hostname: early}
status:
  allocatable: {cpu: 2, memory: 64Gi, pods: 110}
---
apiVersion: v1
kind: Node
metadata:
  name: late
  annotations: {stowage/submit-at: 1m}
status:
  allocatable: {cpu: 1, memory: 64Gi, pods: 110}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 3
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - name: main
        resources:
          requests: {cpu: 1}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  timeline:
  - at: 5m
    apply:
    - apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec:
        replicas: 1
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
            - name: main
              resources:
                requests: {cpu: 1}
