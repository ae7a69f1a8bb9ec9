# The recorded PodGroup reserves nothing once its ReplicaSet is deleted.
# expect: running("train") == 1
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
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata:
  name: podgroup-1234
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: serve, controller: true}]
spec: {minMember: 2, minResources: {nvidia.com/gpu: 8}}
status: {phase: Running}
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
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: train, annotations: {stowage/submit-at: 5m}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {nvidia.com/gpu: 8}, limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: stowage/v1
kind: Scenario
spec:
  timeline:
  - {at: 1m, delete: {kind: ReplicaSet, name: serve}}
