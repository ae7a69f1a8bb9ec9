# Two queues of equal weight and no quota. The first has had all eight GPUs for two hours, so with usage counted the
# second gets more than half.
# args: --until 2h5m
# expect: [.queues[] | {(.name): (.quotas[] | select(.resource == "nvidia.com/gpu") | .fairShare)}] | add | .late > 4 and .early < 4
# expect: running("fresh") > 4
apiVersion: v1
kind: Node
metadata: {name: a}
status: {allocatable: {cpu: 64, memory: 512Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: kai.scheduler/v1
kind: SchedulingShard
metadata: {name: default}
spec:
  usageDBConfig: {clientType: prometheus, usageParams: {windowSize: 1d}}
---
apiVersion: scheduling.run.ai/v2
kind: Queue
metadata: {name: early}
spec:
  resources:
    gpu: {quota: 0, limit: -1, overQuotaWeight: 1}
    cpu: {quota: -1, limit: -1}
    memory: {quota: -1, limit: -1}
---
apiVersion: scheduling.run.ai/v2
kind: Queue
metadata: {name: late}
spec:
  resources:
    gpu: {quota: 0, limit: -1, overQuotaWeight: 1}
    cpu: {quota: -1, limit: -1}
    memory: {quota: -1, limit: -1}
---
apiVersion: batch/v1
kind: Job
metadata: {name: old, labels: {kai.scheduler/queue: early}, annotations: {stowage/duration: 9h}}
spec:
  parallelism: 8
  completions: 8
  backoffLimit: 100
  template:
    spec:
      schedulerName: kai-scheduler
      restartPolicy: Never
      containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: fresh, labels: {kai.scheduler/queue: late}, annotations: {stowage/submit-at: 2h, stowage/duration: 9h}}
spec:
  parallelism: 8
  completions: 8
  backoffLimit: 100
  template:
    spec:
      schedulerName: kai-scheduler
      restartPolicy: Never
      containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]
