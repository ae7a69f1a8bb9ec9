# expect: workload("serve").state == "Running" and noticed("PodGroup podgroup-1234 is not in the input")
{apiVersion: v1, kind: Node, metadata: {name: n1}, status: {allocatable: {cpu: 64, pods: 110, nvidia.com/gpu: 8}}}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: serve, annotations: {scheduling.volcano.sh/group-min-member: "2"}}
spec:
  replicas: 2
  selector: {matchLabels: {app: serve}}
  template:
    metadata: {labels: {app: serve}}
    spec:
      schedulerName: volcano
      containers: [{name: main, resources: {requests: {nvidia.com/gpu: 4}, limits: {nvidia.com/gpu: 4}}}]
---
apiVersion: v1
kind: Pod
metadata:
  name: serve-a
  labels: {app: serve}
  annotations: {scheduling.k8s.io/group-name: podgroup-1234}
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: serve, controller: true}]
spec:
  nodeName: n1
  schedulerName: volcano
  containers: [{name: main, resources: {requests: {nvidia.com/gpu: 4}, limits: {nvidia.com/gpu: 4}}}]
---
apiVersion: v1
kind: Pod
metadata:
  name: serve-b
  labels: {app: serve}
  annotations: {scheduling.k8s.io/group-name: podgroup-1234}
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: serve, controller: true}]
spec:
  nodeName: n1
  schedulerName: volcano
  containers: [{name: main, resources: {requests: {nvidia.com/gpu: 4}, limits: {nvidia.com/gpu: 4}}}]
