# The borrower's queue protects a job for its first ten minutes. The owner of the quota starts when they are over.
# args: --until 30m
# expect: started("owner") >= 600 and started("owner") <= 640
apiVersion: v1
kind: Node
metadata: {name: a}
status: {allocatable: {cpu: 64, memory: 512Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: scheduling.run.ai/v2
kind: Queue
metadata: {name: guest}
spec:
  reclaimMinRuntime: 10m
  resources:
    gpu: {quota: 0, limit: -1, overQuotaWeight: 1}
    cpu: {quota: -1, limit: -1}
    memory: {quota: -1, limit: -1}
---
apiVersion: scheduling.run.ai/v2
kind: Queue
metadata: {name: host}
spec:
  resources:
    gpu: {quota: 8, limit: -1, overQuotaWeight: 1}
    cpu: {quota: -1, limit: -1}
    memory: {quota: -1, limit: -1}
---
apiVersion: v1
kind: Pod
metadata: {name: borrower, labels: {kai.scheduler/queue: guest}}
spec:
  schedulerName: kai-scheduler
  containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: owner, labels: {kai.scheduler/queue: host}, annotations: {stowage/submit-at: 1m}}
spec:
  schedulerName: kai-scheduler
  containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 8}}}]
