# Three pods in a queue that may have two GPUs, beneath another that may have two.
{apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {cpu: 16, pods: 110, nvidia.com/gpu: 4}}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: volcano-scheduler-configmap, namespace: volcano-system}
data:
  volcano-scheduler.conf: |
    actions: "enqueue, allocate, backfill"
    tiers:
    - plugins: [{name: gang}, {name: predicates}, {name: capacity, enableHierarchy: true}]
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: org}
spec: {parent: root, capability: {nvidia.com/gpu: 2}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: team}
spec: {parent: org, capability: {nvidia.com/gpu: 2}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: train}
spec:
  minAvailable: 3
  queue: team
  tasks:
  - name: worker
    replicas: 3
    template: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
