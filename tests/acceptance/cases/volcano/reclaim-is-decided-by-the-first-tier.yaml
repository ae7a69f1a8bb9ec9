# gang and conformance offer victims, so capacity in the next tier is not asked, and a queue loses a pod although it
# holds only what it deserves.
# args: --until 5m
# expect: running("owner") == 7 and running("guest") == 1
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
    - plugins:
      - {name: predicates}
      - {name: nodeorder}
      - {name: capacity}
---
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: a}
spec: {deserved: {nvidia.com/gpu: 8}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: b}
spec: {deserved: {nvidia.com/gpu: 1}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: owner, namespace: ml}
spec:
  queue: a
  minAvailable: 1
  tasks:
  - name: worker
    replicas: 8
    template:
      spec:
        terminationGracePeriodSeconds: 0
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
