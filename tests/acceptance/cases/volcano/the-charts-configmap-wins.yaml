# expect: failed("low") == 0 and pending("high") == 1 and noticed("it reads ConfigMap/volcano-system/")
{apiVersion: v1, kind: Node, metadata: {name: n1}, status: {allocatable: {cpu: 64, pods: 110, nvidia.com/gpu: 8}}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: a-copy, namespace: backup}
data:
  volcano-scheduler.conf: |
    actions: "allocate, preempt"
    tiers:
    - plugins: [{name: priority}, {name: gang}, {name: predicates}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: volcano-scheduler-configmap, namespace: volcano-system}
data:
  volcano-scheduler.conf: |
    actions: "allocate"
    tiers:
    - plugins: [{name: priority}, {name: gang}, {name: predicates}]
---
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 100}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: low}
spec:
  minAvailable: 1
  tasks:
  - name: worker
    replicas: 2
    template:
      spec:
        containers: [{name: main, resources: {requests: {nvidia.com/gpu: 4}, limits: {nvidia.com/gpu: 4}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: high, annotations: {stowage/submit-at: 1m}}
spec:
  priorityClassName: high
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {nvidia.com/gpu: 4}, limits: {nvidia.com/gpu: 4}}}]
