# The node comes, but its GPU driver never starts. Karpenter takes it for a node that is still starting, and the pod
# waits for it for ever. Try devicesAppearAfter: 3m.
apiVersion: stowage/v1
kind: Scenario
metadata: {name: devices-never-appear}
spec:
  until: 2h
  autoscaler: {model: Karpenter}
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
  devicesAppearAfter: Never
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
      containers:
      - name: main
        image: example.com/work
        resources: {limits: {nvidia.com/gpu: 8}}
