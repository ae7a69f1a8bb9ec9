# Four replicas of one GPU would rather not share a node. Karpenter takes that as a rule, and launches four nodes of four
# GPUs. Try it with the Cluster Autoscaler, which goes by filters alone.
apiVersion: stowage/v1
kind: Scenario
metadata: {name: preference-taken-as-rule}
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
metadata: {name: l4}
spec:
  machine: l4-server
  deviceMode: DevicePlugin
  maxReplicas: 8
  pricePerHour: 4.6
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
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 1
            podAffinityTerm:
              topologyKey: kubernetes.io/hostname
              labelSelector: {matchLabels: {app: model}}
      containers:
      - name: main
        image: example.com/work
        resources: {limits: {nvidia.com/gpu: 1}}
