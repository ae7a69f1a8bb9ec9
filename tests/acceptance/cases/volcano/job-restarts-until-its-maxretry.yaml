# Losing a pod restarts the Job, and the second restart reaches its maxRetry. With no policy only that pod is made
# again.
# args: --until 30m
# expect: workload("strict").state == "Failed" and failed("strict") == 4
# expect: running("lax") == 2 and failed("lax") == 1
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: strict, namespace: ml}
spec:
  maxRetry: 2
  policies: [{event: PodEvicted, action: RestartJob}]
  tasks:
  - name: worker
    replicas: 2
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: lax, namespace: ml}
spec:
  tasks:
  - name: worker
    replicas: 2
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: changes}
spec:
  timeline:
  - {at: 5m, delete: {kind: Pod, namespace: ml, name: strict-worker-0}}
  - {at: 5m, delete: {kind: Pod, namespace: ml, name: lax-worker-0}}
  - {at: 10m, delete: {kind: Pod, namespace: ml, name: strict-worker-1}}
