# A gang needs four nodes, and three are there. Volcano marks three pods Schedulable. The autoscaler sees only the fourth,
# finds an empty node for it, and buys nothing. Try a pool that starts with four.
apiVersion: stowage/v1
kind: Scenario
metadata: {name: not-marked-unschedulable}
spec:
  until: 2h
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec:
  machine: hgx-h100
  deviceMode: DevicePlugin
  replicas: 3
  minReplicas: 3
  maxReplicas: 8
  nodesPerRack: 4
  pricePerHour: 55
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: train}
spec:
  schedulerName: volcano
  minAvailable: 4
  tasks:
  - name: worker
    replicas: 4
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: example.com/work
          resources: {requests: {nvidia.com/gpu: 6}, limits: {nvidia.com/gpu: 6}}
