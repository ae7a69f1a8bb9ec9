# `kubectl get deployments,pods` leaves the ReplicaSet out. The pods are still the Deployment's: none is made twice,
# and the one that is deleted is replaced.
# expect: running("web") == 2 and failed("web") == 1 and running("web-5d8f-b") == 1
# expect: [.workloads[].name] == ["web"]
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 8, memory: 32Gi, pods: 110}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: main, image: work}]}}
---
apiVersion: v1
kind: Pod
metadata:
  name: web-5d8f-a
  creationTimestamp: '2026-05-01T10:00:00Z'
  labels: {app: web, pod-template-hash: 5d8f}
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-5d8f, uid: '1', controller: true}]
spec:
  nodeName: n1
  containers: [{name: main, image: work}]
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata:
  name: web-5d8f-b
  creationTimestamp: '2026-05-01T10:00:00Z'
  labels: {app: web, pod-template-hash: 5d8f}
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-5d8f, uid: '1', controller: true}]
spec:
  nodeName: n1
  containers: [{name: main, image: work}]
status: {phase: Running}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  timeline:
  - {at: 1m, delete: {kind: Pod, name: web-5d8f-a}}
