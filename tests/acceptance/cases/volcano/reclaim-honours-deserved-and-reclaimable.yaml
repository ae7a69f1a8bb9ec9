# With capacity in the first tier, a queue within what it deserves keeps its pods; so does a borrower that is not
# reclaimable.
# args: --until 5m
# expect: .figures.preemptions == 0 and pending("guest") == 1
apiVersion: v1
kind: ConfigMap
metadata: {name: volcano-scheduler-configmap, namespace: volcano-system}
data:
  volcano-scheduler.conf: |
    actions: "enqueue, allocate, reclaim"
    tiers:
    - plugins:
      - {name: priority}
      - {name: gang}
      - {name: conformance}
      - {name: capacity}
    - plugins:
      - {name: predicates}
      - {name: nodeorder}
---
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: a}
spec: {deserved: {nvidia.com/gpu: 4}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: b}
spec: {deserved: {nvidia.com/gpu: 1}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: c}
spec: {reclaimable: false}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: owner, namespace: ml}
spec:
  queue: a
  minAvailable: 1
  tasks:
  - name: worker
    replicas: 4
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: squatter, namespace: ml}
spec:
  queue: c
  minAvailable: 1
  tasks:
  - name: worker
    replicas: 4
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: guest, namespace: ml, annotations: {stowage/submit-at: 1m}}
spec:
  queue: b
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 1}}}]
