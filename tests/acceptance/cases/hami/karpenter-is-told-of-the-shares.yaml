# Told of HAMi's resources, Karpenter launches one server for eight pods of 10,000 MiB.
# expect: running("serve") == 8 and pool_size("l4") == 1
apiVersion: stowage/v1
kind: Scenario
metadata: {name: shares}
spec:
  until: 2h
  autoscaler: {model: Karpenter}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: l4}
spec:
  machine: l4-server
  maxReplicas: 4
  hami: {}
  templateHasShares: true
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: serve}
spec:
  replicas: 8
  selector: {matchLabels: {app: serve}}
  template:
    metadata: {labels: {app: serve}}
    spec:
      containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 10000}}}]
