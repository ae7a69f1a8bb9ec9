# Run:ai's scheduler name and its label `project` reach the same queues.
# args: --until 30m
# expect: running("first") == 1 and pending("second") == 1
# ask: explain pod/second => .waitingOn == "Quota"
# ask: explain pod/second => first_fix("limit of gpu in the queue vision from 1 to 2")
apiVersion: v1
kind: Node
metadata: {name: a}
status: {allocatable: {cpu: 64, memory: 512Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: scheduling.run.ai/v2
kind: Queue
metadata: {name: vision}
spec:
  resources:
    gpu: {quota: 1, limit: 1, overQuotaWeight: 1}
    cpu: {quota: -1, limit: -1}
    memory: {quota: -1, limit: -1}
---
apiVersion: v1
kind: Pod
metadata: {name: first, labels: {project: vision}}
spec:
  schedulerName: runai-scheduler
  containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: second, labels: {runai/queue: vision}, annotations: {stowage/submit-at: 1m}}
spec:
  schedulerName: runai-scheduler
  containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]
