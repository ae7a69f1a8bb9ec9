# A Deployment has the class `inference`, which is not preemptible, so it may not use the idle GPUs beyond its quota.
# args: --until 30m
# expect: running("chat") == 2 and pending("chat") == 1
# ask: explain deployment/chat => says("quota") and offers("make it preemptible") and offers("quota of gpu in the queue team from 2 to 3")
apiVersion: v1
kind: Node
metadata: {name: a}
status: {allocatable: {cpu: 64, memory: 512Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: scheduling.run.ai/v2
kind: Queue
metadata: {name: team}
spec:
  resources:
    gpu: {quota: 2, limit: -1, overQuotaWeight: 1}
    cpu: {quota: -1, limit: -1}
    memory: {quota: -1, limit: -1}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: chat, labels: {kai.scheduler/queue: team}}
spec:
  replicas: 3
  selector: {matchLabels: {app: chat}}
  template:
    metadata: {labels: {app: chat}}
    spec:
      schedulerName: kai-scheduler
      containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]
