# Six replicas must be spread over zones, and all land in the one zone that has a node. Try minDomains: 3.
apiVersion: stowage/v1
kind: Scenario
metadata: {name: empty-zone-is-no-domain}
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
  maxReplicas: 6
  zones: [zone-a, zone-b, zone-c]
  pricePerHour: 55
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: model}
spec:
  replicas: 6
  selector: {matchLabels: {app: model}}
  template:
    metadata: {labels: {app: model}}
    spec:
      topologySpreadConstraints:
      - topologyKey: topology.kubernetes.io/zone
        maxSkew: 1
        minDomains: 1
        whenUnsatisfiable: DoNotSchedule
        labelSelector: {matchLabels: {app: model}}
      containers:
      - name: main
        image: example.com/work
        resources: {limits: {nvidia.com/gpu: 1}}
