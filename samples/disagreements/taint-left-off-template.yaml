# The pool's taint has a prefix that the Cluster Autoscaler leaves off its templates. It buys node after node for a pod
# that the scheduler keeps off them all. Try a toleration with operator: Exists.
apiVersion: stowage/v1
kind: Scenario
metadata: {name: taint-left-off-template}
spec:
  until: 20m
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
  maxReplicas: 3
  pricePerHour: 55
  taints: [{key: status-taint.cluster-autoscaler.kubernetes.io/burn-in, effect: NoSchedule}]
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
      tolerations: []
      containers:
      - name: main
        image: example.com/work
        resources: {limits: {nvidia.com/gpu: 8}}
