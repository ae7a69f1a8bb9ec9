# The worker role fails at its second pod. The third is skipped for its role, and the two helpers make up the minimum.
# args: --until 5m
# expect: running("train") == 3
# expect: pod("train-worker-1").message == "0/2 nodes are unavailable: 1 Insufficient nvidia.com/gpu, 1 node(s) didn't match Pod's node affinity/selector."
# expect: pod("train-worker-2").message == "Task train-worker-2 with role spec worker has already predicated failed, skip"
# expect: .podGroups[] | select(.name | startswith("big")) | .phase == "Inqueue" and .conditions[0].reason == "NotEnoughResources" and .conditions[0].message == "2/3 tasks in gang unschedulable: pod group is not ready, 3 Pending, 3 minAvailable; Pending: 1 Schedulable, 2 Unschedulable. Origin reason is big-worker-1: 0/2 nodes are unavailable: 2 Insufficient nvidia.com/gpu."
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
---
apiVersion: v1
kind: Node
metadata: {name: n1, labels: {pool: a}}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: v1
kind: Node
metadata: {name: n2}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: train, namespace: ml}
spec:
  minAvailable: 3
  tasks:
  - name: worker
    replicas: 3
    template:
      spec:
        nodeSelector: {pool: a}
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 6}, limits: {nvidia.com/gpu: 6}}}]
  - name: helper
    replicas: 2
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: big, namespace: ml, annotations: {stowage/submit-at: 1m}}
spec:
  tasks:
  - name: worker
    replicas: 3
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 8}, limits: {nvidia.com/gpu: 8}}}]
