# A policy on PodPending acts once its timeout has passed, and spares a pod that has started.
# args: --until 30m
# expect: workload("hopeless").state == "Failed" and pod("hopeless").endedAt == 600
# expect: running("fine") == 1
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: hopeless, namespace: ml}
spec:
  policies: [{event: PodPending, action: AbortJob, timeout: 10m}]
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        nodeSelector: {pool: none}
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: fine, namespace: ml}
spec:
  policies: [{event: PodPending, action: AbortJob, timeout: 10m}]
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 1}}}]
