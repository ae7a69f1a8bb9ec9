# Time 0 is a Monday at midnight, UTC. A Job is named for its minute since 1970. Between runs nothing waits. A CronJob
# from a cluster, whose runs have no known length, starts none.
# args: --until 3d
# expect: pod("weekly") | .startedAt == 93600 and (.name | startswith("weekly-28402680-"))
# expect: workload("weekly").state == "Running"
# expect: noticed("timeZone")
# expect: (pods("paused") + pods("recorded")) == [] and noticed("starts no further Jobs")
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  replicas: 1
  template:
    node: {status: {allocatable: {cpu: "32", memory: 128Gi, pods: "110", nvidia.com/gpu: "1"}}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: weekly, annotations: {stowage/duration: 1h}}
spec:
  schedule: "0 2 * * TUE"
  timeZone: Europe/Paris
  jobTemplate:
    spec:
      template: {spec: {restartPolicy: Never, containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: paused}
spec:
  schedule: "@hourly"
  suspend: true
  jobTemplate:
    spec:
      template: {spec: {restartPolicy: Never, containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: recorded, creationTimestamp: "2025-03-01T00:00:00Z"}
spec:
  schedule: "@hourly"
  jobTemplate:
    spec:
      template: {spec: {restartPolicy: Never, containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
