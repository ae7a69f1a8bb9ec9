# Two teams and a class share 32 GPUs under KAI. Vision spreads over what is idle, and gives some back when speech
# claims its quota. The students' notebooks share GPUs, until their queue's limit stops them.
apiVersion: stowage/v1
kind: Scenario
metadata: {name: kai-queues}
spec:
  until: 3h
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec:
  machine: hgx-h100
  deviceMode: DevicePlugin
  replicas: 4
  pricePerHour: 55
---
# A bound that is left out is 0, so CPU and memory are opened with -1.
apiVersion: scheduling.run.ai/v2
kind: Queue
metadata: {name: research}
spec:
  resources:
    gpu: {quota: 28, limit: -1, overQuotaWeight: 1}
    cpu: {quota: -1, limit: -1}
    memory: {quota: -1, limit: -1}
---
apiVersion: scheduling.run.ai/v2
kind: Queue
metadata: {name: vision}
spec:
  parentQueue: research
  resources:
    gpu: {quota: 12, limit: -1, overQuotaWeight: 1}
    cpu: {quota: -1, limit: -1}
    memory: {quota: -1, limit: -1}
---
apiVersion: scheduling.run.ai/v2
kind: Queue
metadata: {name: speech}
spec:
  parentQueue: research
  resources:
    gpu: {quota: 16, limit: -1, overQuotaWeight: 1}
    cpu: {quota: -1, limit: -1}
    memory: {quota: -1, limit: -1}
---
apiVersion: scheduling.run.ai/v2
kind: Queue
metadata: {name: students}
spec:
  resources:
    gpu: {quota: 2, limit: 3, overQuotaWeight: 1}
    cpu: {quota: -1, limit: -1}
    memory: {quota: -1, limit: -1}
---
# Not a gang, so it runs on what it can get, and loses pods one by one.
apiVersion: batch/v1
kind: Job
metadata:
  name: sweep
  namespace: vision
  labels: {kai.scheduler/queue: vision}
  annotations: {stowage/submit-at: 5m, stowage/duration: 150m}
spec:
  parallelism: 14
  completions: 14
  backoffLimit: 20
  template:
    spec:
      schedulerName: kai-scheduler
      restartPolicy: Never
      containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 2}}}]
---
# Six halves fill three GPUs. The seventh waits.
apiVersion: batch/v1
kind: Job
metadata:
  name: notebooks
  namespace: class
  labels: {kai.scheduler/queue: students}
  annotations: {stowage/submit-at: 0s, stowage/duration: 2h}
spec:
  parallelism: 7
  completions: 7
  template:
    metadata:
      annotations: {gpu-fraction: '0.5'}
    spec:
      schedulerName: kai-scheduler
      restartPolicy: Never
      containers: [{name: main, image: work}]
---
# A gang within the quota of speech, for which KAI reclaims two servers.
apiVersion: batch/v1
kind: Job
metadata:
  name: acoustic
  namespace: speech
  labels: {kai.scheduler/queue: speech}
  annotations: {stowage/submit-at: 30m, stowage/duration: 1h, kai.scheduler/batch-min-member: '2'}
spec:
  parallelism: 2
  completions: 2
  template:
    spec:
      schedulerName: kai-scheduler
      restartPolicy: Never
      containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 8}}}]
