# Four H200 nodes are reserved, and paid for. The autoscaler knows nothing of that, and buys the nodes that the pods fill
# best, on demand. Try expander: priority, which reads the ConfigMap below.
apiVersion: stowage/v1
kind: Scenario
metadata: {name: reservation-left-idle}
spec:
  until: 2h
  autoscaler: {expander: least-waste}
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
metadata: {name: h200-reserved}
spec:
  machine: hgx-h200
  deviceMode: DevicePlugin
  maxReplicas: 4
  pricePerHour: 63
  reservation: {nodes: 4, pricePerHour: 38}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: a100}
spec:
  machine: hgx-a100-80
  deviceMode: DevicePlugin
  maxReplicas: 8
  pricePerHour: 33
---
apiVersion: v1
kind: ConfigMap
metadata: {name: cluster-autoscaler-priority-expander, namespace: kube-system}
data:
  priorities: |
    20: ['-reserved$']
    1: ['.*']
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: model}
spec:
  replicas: 3
  selector: {matchLabels: {app: model}}
  template:
    metadata: {labels: {app: model}}
    spec:
      containers:
      - name: main
        image: example.com/work
        resources: {limits: {cpu: 80, memory: 800Gi, nvidia.com/gpu: 8}}
