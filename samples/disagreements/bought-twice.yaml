# Four servers are needed, and the first pool's provider has two. Once the rest of that order has failed, the two that
# are coming no longer count, and the next pool is asked for all four. Try maxReplicas: 2 for h100.
apiVersion: stowage/v1
kind: Scenario
metadata: {name: bought-twice}
spec:
  until: 15m
  autoscaler: {expander: priority}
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
metadata: {name: h200}
spec:
  machine: hgx-h200
  deviceMode: DevicePlugin
  maxReplicas: 8
  pricePerHour: 63
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec:
  machine: hgx-h100
  deviceMode: DevicePlugin
  maxReplicas: 6
  providerStock: 2
  pricePerHour: 55
---
apiVersion: v1
kind: ConfigMap
metadata: {name: cluster-autoscaler-priority-expander, namespace: kube-system}
data:
  priorities: |
    20: [h100]
    10: [h200]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: model}
spec:
  replicas: 4
  selector: {matchLabels: {app: model}}
  template:
    metadata: {labels: {app: model}}
    spec:
      containers:
      - name: main
        image: example.com/work
        resources: {limits: {nvidia.com/gpu: 8}}
