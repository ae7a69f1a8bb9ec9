# The pods ask for RDMA NICs, which a device plugin adds once a node is up. The template of the empty pool does not list
# them, so it never grows. Try it without templateOmits.
apiVersion: stowage/v1
kind: Scenario
metadata: {name: template-lacks-resource}
spec:
  until: 2h
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: system}
spec:
  machine: cpu-server
  replicas: 1
  pricePerHour: 1.6
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec:
  machine: hgx-h100
  deviceMode: DevicePlugin
  maxReplicas: 4
  templateOmits: [rdma/ib]
  pricePerHour: 55
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: model}
spec:
  replicas: 2
  selector: {matchLabels: {app: model}}
  template:
    metadata: {labels: {app: model}}
    spec:
      containers:
      - name: main
        image: example.com/work
        resources: {limits: {nvidia.com/gpu: 8, rdma/ib: 8}}
