# The first job is admitted but fits on no node, and its reservation keeps the second out of an empty cluster. The pod
# of a Deployment exists all the same.
# args: --until 5m
# expect: pending("wide") == 1 and pods("next") == []
# expect: workload("next").message == "queue resource quota insufficient: insufficient nvidia.com/gpu"
# expect: workload("web").waitingOn == "Quota"
# expect: pod("web") | .reason == "Unschedulable" and .message == "pod group is not ready, 1 Pending, 1 minAvailable; Pending: 1 Unschedulable"
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: 4}}
---
apiVersion: v1
kind: Node
metadata: {name: n2}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: 4}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: wide, namespace: ml}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 8}, limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: next, namespace: ml, annotations: {stowage/submit-at: 1m}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: ml, annotations: {stowage/submit-at: 1m}}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      schedulerName: volcano
      containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 1}}}]
