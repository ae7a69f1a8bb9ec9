# Volcano makes no pods for a job that the cluster could not hold, so the autoscaler sees nothing to buy for.
# Try taking enqueue out of the actions.
apiVersion: stowage/v1
kind: Scenario
metadata: {name: no-pods-before-enqueue}
spec:
  until: 2h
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
  maxReplicas: 4
  pricePerHour: 55
---
apiVersion: v1
kind: ConfigMap
metadata: {name: volcano-scheduler-configmap, namespace: volcano-system}
data:
  volcano-scheduler.conf: |
    actions: "enqueue, allocate, backfill"
    tiers:
    - plugins: [{name: priority}, {name: gang}, {name: conformance}]
    - plugins: [{name: overcommit}, {name: drf}, {name: predicates}, {name: proportion}, {name: nodeorder}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: train}
spec:
  schedulerName: volcano
  minAvailable: 2
  tasks:
  - name: worker
    replicas: 2
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: example.com/work
          resources: {requests: {nvidia.com/gpu: 8}, limits: {nvidia.com/gpu: 8}}
