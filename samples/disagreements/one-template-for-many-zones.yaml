# One group spans two zones, and the autoscaler judges it by a node in zone-a. The pod must run in zone-b, so nothing is
# bought. Try oneGroupForAllZones: false, which makes a group of each zone.
apiVersion: stowage/v1
kind: Scenario
metadata: {name: one-template-for-many-zones}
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
  replicas: 1
  maxReplicas: 4
  zones: [zone-a, zone-b]
  oneGroupForAllZones: true
  pricePerHour: 55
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
      nodeSelector: {topology.kubernetes.io/zone: zone-b}
      containers:
      - name: main
        image: example.com/work
        resources: {limits: {nvidia.com/gpu: 8}}
