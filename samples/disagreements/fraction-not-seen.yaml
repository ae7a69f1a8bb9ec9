# KAI reads a fraction of a GPU from an annotation. The autoscaler does not, so to it the notebook wants no GPU and fits
# on the server that is full. Nothing is bought. Try 2 replicas.
apiVersion: stowage/v1
kind: Scenario
metadata: {name: fraction-not-seen}
spec:
  until: 1h
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec:
  machine: hgx-h100
  deviceMode: DevicePlugin
  replicas: 1
  maxReplicas: 4
  pricePerHour: 55
---
apiVersion: v1
kind: Pod
metadata: {name: train}
spec:
  schedulerName: kai-scheduler
  containers: [{name: main, image: example.com/work, resources: {limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: v1
kind: Pod
metadata:
  name: notebook
  annotations: {gpu-fraction: "0.5", stowage/submit-at: 5m}
spec:
  schedulerName: kai-scheduler
  containers: [{name: main, image: example.com/work}]
