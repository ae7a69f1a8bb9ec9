# The saved figure is in thousandths. An hour later, with a half-life of an hour, half of it is left, and it has let the
# other namespace go first.
# args: --until 1h
# expect: tenant("aaa").decayedUsage | near(3600; 1)
# expect: running("second") == 1 and running("first") == 0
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
      - {name: fairshare, arguments: {fairshare.persistState: "true", fairshare.halfLifeMinutes: "60"}}
    - plugins:
      - {name: predicates}
      - {name: nodeorder}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: fairshare-usage-state, namespace: volcano-system}
data:
  state.json: '{"lastCycle": "2026-01-01T00:00:00Z", "queues": {"default": {"aaa": 7200000}}}'
---
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: first, namespace: aaa}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 8}, limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: second, namespace: zzz}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 8}, limits: {nvidia.com/gpu: 8}}}]
