# Runs of 25 minutes, due every 20. Allow overlaps them, Forbid starts the missed run late, a starting deadline skips
# it, and Replace cuts the old one short.
# args: --until 65m
# expect: [pods("allow")[].startedAt] | sort == [1200, 2400, 3600]
# expect: [pods("forbid")[].startedAt] | sort == [1200, 2700]
# expect: [pods("punctual")[].startedAt] | sort == [1200, 3600]
# expect: failed("replace") == 2 and running("replace") == 1
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  replicas: 1
  template:
    node: {status: {allocatable: {cpu: "32", memory: 128Gi, pods: "110", nvidia.com/gpu: "8"}}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: allow, annotations: {stowage/duration: 25m}}
spec:
  schedule: "*/20 * * * *"
  jobTemplate:
    spec:
      template: {spec: {restartPolicy: Never, containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: forbid, annotations: {stowage/duration: 25m}}
spec:
  schedule: "*/20 * * * *"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      template: {spec: {restartPolicy: Never, containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: punctual, annotations: {stowage/duration: 25m}}
spec:
  schedule: "*/20 * * * *"
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 60
  jobTemplate:
    spec:
      template: {spec: {restartPolicy: Never, containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: replace, annotations: {stowage/duration: 25m}}
spec:
  schedule: "*/20 * * * *"
  concurrencyPolicy: Replace
  jobTemplate:
    spec:
      template: {spec: {restartPolicy: Never, containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
