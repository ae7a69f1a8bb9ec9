# An elastic job works with the two pods that fit, since they are its gang.
# args: --until 15m
# expect: succeeded("train") == 2
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: train, namespace: ml, annotations: {stowage/duration: 10m, stowage/lockstep: "true"}}
spec:
  minAvailable: 2
  tasks:
  - name: worker
    replicas: 3
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 4}, limits: {nvidia.com/gpu: 4}}}]
