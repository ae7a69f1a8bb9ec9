# Under HAMi a pod asks for nvidia.com/gpumem, which no node offers. The autoscaler finds that a new node would lack it
# too, and buys none. Try it with templateHasShares: true, which declares HAMi's resources in the pool's template.
apiVersion: stowage/v1
kind: Scenario
metadata: {name: share-resources-unknown}
spec:
  until: 2h
  autoscaler: {model: ClusterAutoscaler}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: l4}
spec:
  machine: l4-server
  replicas: 1
  maxReplicas: 4
  hami: {splitCount: 10}
  templateHasShares: false
  pricePerHour: 4.6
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
      containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 16000}}}]
