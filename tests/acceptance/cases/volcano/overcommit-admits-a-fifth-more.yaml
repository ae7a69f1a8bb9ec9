# Ten GPUs are in use and twelve may be promised. The job for two is admitted and gets its pod; the next gets none.
# args: --until 5m
# expect: pending("second") == 1 and pods("third") == []
# expect: workload("third") | .waitingOn == "Quota" and .message == "resource in cluster is overused: overused nvidia.com/gpu"
apiVersion: v1
kind: ConfigMap
metadata: {name: volcano-scheduler-configmap, namespace: volcano-system}
data:
  volcano-scheduler.conf: |
    actions: "enqueue, allocate, backfill"
    tiers:
    - plugins:
      - {name: priority}
      - {name: gang}
      - {name: conformance}
    - plugins:
      - {name: overcommit}
      - {name: predicates}
      - {name: nodeorder}
---
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: 10}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: first, namespace: ml}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 10}, limits: {nvidia.com/gpu: 10}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: second, namespace: ml, annotations: {stowage/submit-at: 1m}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 2}, limits: {nvidia.com/gpu: 2}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: third, namespace: ml, annotations: {stowage/submit-at: 2m}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 1}}}]
