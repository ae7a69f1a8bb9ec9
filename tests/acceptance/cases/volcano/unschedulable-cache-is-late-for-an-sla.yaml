# No event tells the cache that an SLA has run out. The record of the first session is five minutes old just after the
# watchdog has looked, so it goes a minute later.
# args: --until 10m --feature-gates UnschedulableJobCache=true
# expect: [.events[] | select(.type == "GroupEnqueued") | .time] == [360]
apiVersion: v1
kind: ConfigMap
metadata: {name: volcano-scheduler-configmap, namespace: volcano-system}
data:
  volcano-scheduler.conf: |
    actions: "enqueue, allocate, backfill"
    tiers:
    - plugins:
      - {name: sla}
    - plugins:
      - {name: gang}
      - {name: proportion}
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
metadata: {name: small}
spec: {capability: {nvidia.com/gpu: 2}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: late, namespace: ml, annotations: {sla-waiting-time: 90s}}
spec:
  queue: small
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 4}, limits: {nvidia.com/gpu: 4}}}]
