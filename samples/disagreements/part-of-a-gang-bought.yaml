# A gang needs four nodes, and the pool may have three. The autoscaler buys the three, and they stand idle.
# Try maxReplicas: 4.
apiVersion: stowage/v1
kind: Scenario
metadata: {name: part-of-a-gang-bought}
spec:
  until: 2h
  featureGates: {GenericWorkload: true}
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
  nodesPerRack: 4
  pricePerHour: 55
---
apiVersion: scheduling.k8s.io/v1beta1
kind: PodGroup
metadata: {name: train}
spec:
  schedulingPolicy: {gang: {minCount: 4}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: train
spec:
  parallelism: 4
  completions: 4
  template:
    spec:
      restartPolicy: Never
      schedulingGroup: {podGroupName: train}
      containers:
      - name: main
        image: example.com/work
        resources: {limits: {nvidia.com/gpu: 8}}
