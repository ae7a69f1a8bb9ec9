# Of the two jobs above their minimum, only the one without the annotation loses a pod.
# args: --until 10m
# expect: running("high") == 1 and failed("spared") == 0 and failed("plain") == 2
{apiVersion: v1, kind: Node, metadata: {name: n1}, status: {allocatable: {cpu: 64, pods: 110, nvidia.com/gpu: 8}}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: volcano-scheduler-configmap, namespace: volcano-system}
data:
  volcano-scheduler.conf: |
    actions: "allocate, preempt"
    tiers:
    - plugins: [{name: priority}, {name: gang}, {name: predicates}]
---
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 100}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: plain}
spec:
  minAvailable: 1
  tasks:
  - name: worker
    replicas: 3
    template:
      spec:
        containers: [{name: main, resources: {requests: {nvidia.com/gpu: 2}, limits: {nvidia.com/gpu: 2}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: spared, annotations: {volcano.sh/preemptable: "false"}}
spec:
  minAvailable: 1
  tasks:
  - name: worker
    replicas: 2
    template:
      spec:
        containers: [{name: main, resources: {requests: {nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 1}}}]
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
