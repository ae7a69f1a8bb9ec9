# These pods go to HAMi by name, past its webhook, and each gets a whole GPU. The autoscaler sees 36 of 40 places free, so
# it buys nothing for the two that wait. Try it with replicas: 2 in the pool.
apiVersion: stowage/v1
kind: Scenario
metadata: {name: cards-not-looked-at}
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
  pricePerHour: 4.6
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: model}
spec:
  replicas: 6
  selector: {matchLabels: {app: model}}
  template:
    metadata: {labels: {app: model, hami.io/webhook: ignore}}
    spec:
      schedulerName: hami-scheduler
      containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 1}}}]
