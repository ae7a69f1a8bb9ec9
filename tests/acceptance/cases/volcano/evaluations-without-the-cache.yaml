# One job waits in each of the sessions from 0 s to 1000 s.
# args: --until 1000s
# expect: .evaluations == {cacheIsOn: false, made: 1001, skipped: 0} and .cachedJobs == []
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
