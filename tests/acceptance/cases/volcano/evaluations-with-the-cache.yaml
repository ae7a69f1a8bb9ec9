# It is looked at to be admitted, for its pod, and when the watchdog frees it at 360 s and 720 s.
# args: --until 1000s --feature-gates UnschedulableJobCache=true
# expect: .evaluations == {cacheIsOn: true, made: 4, skipped: 997}
# expect: .cachedJobs | length == 1 and .[0].retryAt == 1080 and (.[0].waitsFor | contains("a node to join or change"))
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: stuck, namespace: ml}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        nodeSelector: {pool: none}
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 1}}}]
