# Each group of a LeaderWorkerSet is a PodGroup of its own. Three servers hold one group of two, and no half of the
# other.
# args: --until 30m
# expect: running("llm") == 2 and pending("llm") == 2
# expect: [in_phase("llm"; "Running")[].labels["leaderworkerset.sigs.k8s.io/group-index"]] | unique | length == 1
apiVersion: v1
kind: Node
metadata: {name: a}
status: {allocatable: {cpu: 64, memory: 512Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: v1
kind: Node
metadata: {name: b}
status: {allocatable: {cpu: 64, memory: 512Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: v1
kind: Node
metadata: {name: c}
status: {allocatable: {cpu: 64, memory: 512Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: llm}
spec:
  replicas: 2
  leaderWorkerTemplate:
    size: 2
    workerTemplate:
      spec:
        schedulerName: kai-scheduler
        containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 8}}}]
