# By CPU the first node is fuller, and by GPUs, which weigh five times as much here, the second.
# args: --until 5m
# expect: nodes_of("new") == ["n2"]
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
      - {name: binpack, arguments: {binpack.resources: nvidia.com/gpu, binpack.resources.nvidia.com/gpu: 5}}
---
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: v1
kind: Node
metadata: {name: n2}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: cpus, namespace: ml}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        nodeName: n1
        containers: [{name: main, resources: {requests: {cpu: 48}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: gpus, namespace: ml}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        nodeName: n2
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 4}, limits: {nvidia.com/gpu: 4}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: new, namespace: ml, annotations: {stowage/submit-at: 1m}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 1}}}]
