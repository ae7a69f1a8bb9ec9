# The queue may use 8 GPUs, and the job would like 24. Volcano marks the two pods that it holds back Unschedulable, so the
# autoscaler buys nodes that they will never be let onto. Try a capability of 24.
apiVersion: stowage/v1
kind: Scenario
metadata: {name: bought-beyond-queue-limit}
spec:
  until: 2h
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec:
  machine: hgx-h100
  deviceMode: DevicePlugin
  replicas: 1
  maxReplicas: 8
  nodesPerRack: 4
  pricePerHour: 55
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: research}
spec:
  capability: {nvidia.com/gpu: 8}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: train}
spec:
  schedulerName: volcano
  queue: research
  minAvailable: 1
  tasks:
  - name: worker
    replicas: 3
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: example.com/work
          resources: {requests: {nvidia.com/gpu: 8}, limits: {nvidia.com/gpu: 8}}
