# By default a lost worker recreates its group, and no other. Under None only that pod is replaced. No pod ends by
# itself.
# args: --until 1h
# expect: [in_phase("whole"; "Failed")[].name] | sort == ["whole-1", "whole-1-1", "whole-1-2"]
# expect: running("whole") == 6 and succeeded("whole") == 0 and noticed("stowage/duration")
# expect: failed("single") == 1 and running("single") == 3
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  replicas: 2
  template:
    node: {status: {allocatable: {cpu: "32", memory: 128Gi, pods: "110", nvidia.com/gpu: "8"}}}
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: whole, annotations: {stowage/duration: 1m}}
spec:
  replicas: 2
  leaderWorkerTemplate:
    size: 3
    workerTemplate: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: single}
spec:
  replicas: 1
  leaderWorkerTemplate:
    size: 3
    restartPolicy: None
    workerTemplate: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  timeline:
  - {at: 10m, delete: {kind: Pod, name: whole-1-2}}
  - {at: 10m, delete: {kind: Pod, name: single-0-1}}
