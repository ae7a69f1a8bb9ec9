# KAI marks a pod that its queue holds back as Unschedulable, so the autoscaler buys a node that it may not use.
# args: --until 1h
# expect: pending("second") == 1 and ([.nodes[]] | length) >= 2
# expect: any(.disagreements[]; .type == "BoughtBeyondQueueLimit")
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec: {machine: hgx-h100, deviceMode: DevicePlugin, replicas: 0, maxReplicas: 4}
---
apiVersion: scheduling.run.ai/v2
kind: Queue
metadata: {name: team}
spec:
  resources:
    gpu: {quota: 8, limit: 8, overQuotaWeight: 1}
    cpu: {quota: -1, limit: -1}
    memory: {quota: -1, limit: -1}
---
apiVersion: v1
kind: Pod
metadata: {name: first, labels: {kai.scheduler/queue: team}}
spec:
  schedulerName: kai-scheduler
  containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: second, labels: {kai.scheduler/queue: team}, annotations: {stowage/submit-at: 15m}}
spec:
  schedulerName: kai-scheduler
  containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 8}}}]
