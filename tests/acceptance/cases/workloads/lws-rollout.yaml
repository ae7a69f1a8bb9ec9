# A new template replaces one group at a time, the last first. With a surge an extra group comes first and goes last.
# Scaling down removes the last group.
# args: --until 1h
# expect: [pods("serve")[] | select(.startedAt > 0) | [.name, .startedAt]] | sort == [["serve-0", 660], ["serve-0-1", 660], ["serve-1", 630], ["serve-1-1", 630]]
# expect: [in_phase("serve"; "Running")[].name] | sort == ["serve-0", "serve-0-1"]
# expect: [pods("surge")[] | [.name, .startedAt, .endedAt]] | sort == [["surge-0", 0, 630], ["surge-0", 630, null], ["surge-1", 600, 660]]
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  replicas: 1
  template:
    node: {status: {allocatable: {cpu: "32", memory: 128Gi, pods: "110", nvidia.com/gpu: "8"}}}
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: serve}
spec:
  replicas: 2
  leaderWorkerTemplate:
    size: 2
    workerTemplate: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: surge}
spec:
  replicas: 1
  rolloutStrategy: {rollingUpdateConfiguration: {maxUnavailable: 0, maxSurge: 1}}
  leaderWorkerTemplate:
    size: 1
    workerTemplate: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  timeline:
  - at: 10m
    apply:
    - apiVersion: leaderworkerset.x-k8s.io/v1
      kind: LeaderWorkerSet
      metadata: {name: serve}
      spec:
        replicas: 2
        leaderWorkerTemplate:
          size: 2
          workerTemplate: {spec: {containers: [{name: main, image: next, resources: {limits: {nvidia.com/gpu: 1}}}]}}
  - at: 10m
    apply:
    - apiVersion: leaderworkerset.x-k8s.io/v1
      kind: LeaderWorkerSet
      metadata: {name: surge}
      spec:
        replicas: 1
        rolloutStrategy: {rollingUpdateConfiguration: {maxUnavailable: 0, maxSurge: 1}}
        leaderWorkerTemplate:
          size: 1
          workerTemplate: {spec: {containers: [{name: main, image: next, resources: {limits: {nvidia.com/gpu: 1}}}]}}
  - at: 30m
    apply:
    - apiVersion: leaderworkerset.x-k8s.io/v1
      kind: LeaderWorkerSet
      metadata: {name: serve}
      spec:
        replicas: 1
        leaderWorkerTemplate:
          size: 2
          workerTemplate: {spec: {containers: [{name: main, image: next, resources: {limits: {nvidia.com/gpu: 1}}}]}}
