# Suspension deletes the pod, which is no failure, and resets the deadline. A deadline also runs while a pod is
# Pending.
# args: --until 1h
# expect: [pods("paused")[] | [.startedAt, .endedAt]] | sort == [[0, 630], [1200, 2130]]
# expect: workload("paused").message | test("deadline")
# expect: pod("unplaced") | .startedAt == null and .endedAt == 300
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  replicas: 1
  template:
    node: {status: {allocatable: {cpu: "32", memory: 128Gi, pods: "110", nvidia.com/gpu: "1"}}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: paused}
spec:
  activeDeadlineSeconds: 900
  backoffLimit: 0
  template: {spec: {restartPolicy: Never, containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: unplaced}
spec:
  activeDeadlineSeconds: 300
  template: {spec: {restartPolicy: Never, containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  timeline:
  - at: 10m
    apply:
    - apiVersion: batch/v1
      kind: Job
      metadata: {name: paused}
      spec:
        activeDeadlineSeconds: 900
        backoffLimit: 0
        suspend: true
        template: {spec: {restartPolicy: Never, containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
  - at: 20m
    apply:
    - apiVersion: batch/v1
      kind: Job
      metadata: {name: paused}
      spec:
        activeDeadlineSeconds: 900
        backoffLimit: 0
        template: {spec: {restartPolicy: Never, containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
