# The pod asks for 111 of a node's 111.65 CPUs, and a DaemonSet that would be there first asks for 2. Try cpu: 108.
apiVersion: stowage/v1
kind: Scenario
metadata: {name: daemonsets-take-the-room}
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
  pricePerHour: 55
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: monitoring}
spec:
  selector: {matchLabels: {app: monitoring}}
  template:
    metadata: {labels: {app: monitoring}}
    spec:
      containers:
      - name: main
        image: example.com/work
        resources: {limits: {cpu: 2}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: model}
spec:
  replicas: 1
  selector: {matchLabels: {app: model}}
  template:
    metadata: {labels: {app: model}}
    spec:
      containers:
      - name: main
        image: example.com/work
        resources: {limits: {cpu: 111, nvidia.com/gpu: 8}}
