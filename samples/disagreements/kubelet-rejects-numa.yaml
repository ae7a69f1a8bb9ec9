# Each NUMA node has four GPUs. Two pods of three leave one free on each, so the scheduler binds a pod of two, and the
# kubelet rejects it, again and again. Try topologyManagerPolicy: best-effort.
apiVersion: stowage/v1
kind: Scenario
metadata: {name: kubelet-rejects-numa}
spec:
  until: 2h
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec:
  machine: hgx-h100
  deviceMode: DevicePlugin
  replicas: 1
  maxReplicas: 4
  topologyManagerPolicy: single-numa-node
  pricePerHour: 55
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: large}
spec:
  replicas: 2
  selector: {matchLabels: {app: large}}
  template:
    metadata: {labels: {app: large}}
    spec:
      containers:
      - name: main
        image: example.com/work
        resources: {limits: {nvidia.com/gpu: 3}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: model, annotations: {stowage/submit-at: 1m}}
spec:
  replicas: 1
  selector: {matchLabels: {app: model}}
  template:
    metadata: {labels: {app: model}}
    spec:
      containers:
      - name: main
        image: example.com/work
        resources: {limits: {nvidia.com/gpu: 2}}
