# The leaf holds more than it deserves, but its parent does not, and with ancestorReclaimLevel 1 that counts too.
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
      - {name: capacity, enableHierarchy: true, arguments: {ancestorReclaimLevel: 1}}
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
spec: {deserved: {nvidia.com/gpu: 8}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: a1}
spec: {parent: a, deserved: {nvidia.com/gpu: 4}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: b}
spec: {deserved: {nvidia.com/gpu: 4}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: b1}
spec: {parent: b, deserved: {nvidia.com/gpu: 4}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: owner, namespace: ml}
spec:
  queue: a1
  minAvailable: 1
  tasks:
  - name: worker
    replicas: 8
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: guest, namespace: ml, annotations: {stowage/submit-at: 1m}}
spec:
  queue: b1
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 1}}}]
