# At 101 s the queue has room for the last job, and only overcommit refuses it, so it is not cached. It is admitted when
# a pod of another queue ends, of which the queue's hints would say nothing.
# args: --until 5m --feature-gates UnschedulableJobCache=true
# expect: started("last") == 201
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
      - {name: predicates}
      - {name: nodeorder}
      - {name: capacity}
      - {name: overcommit}
---
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: q}
spec: {capability: {nvidia.com/gpu: 6}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: other, namespace: ml, annotations: {stowage/duration: 199s}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 5}, limits: {nvidia.com/gpu: 5}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: first, namespace: ml, annotations: {stowage/submit-at: 100s}}
spec:
  queue: q
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 3}, limits: {nvidia.com/gpu: 3}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: last, namespace: ml, annotations: {stowage/submit-at: 101s}}
spec:
  queue: q
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 3}, limits: {nvidia.com/gpu: 3}}}]
