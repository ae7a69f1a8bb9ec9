# Once the second queue has a job each deserves half, and proportion gives up what the first holds beyond that, and no
# more.
# args: --until 5m
# expect: running("early") == 4 and failed("early") == 4
# expect: running("late") == 4 and pending("late") == 2
# expect: in_phase("early"; "Failed")[0].message == "Pod is evicted, because of reclaim"
apiVersion: v1
kind: ConfigMap
metadata: {name: volcano-scheduler-configmap, namespace: volcano-system}
data:
  volcano-scheduler.conf: |
    actions: "enqueue, allocate, reclaim"
    tiers:
    - plugins:
      - {name: priority}
      - {name: gang, enableReclaimable: false}
      - {name: conformance}
      - {name: proportion}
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
spec: {}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: b}
spec: {}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: early, namespace: ml}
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
metadata: {name: late, namespace: ml, annotations: {stowage/submit-at: 1m}}
spec:
  queue: b
  minAvailable: 4
  tasks:
  - name: worker
    replicas: 6
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 1}}}]
