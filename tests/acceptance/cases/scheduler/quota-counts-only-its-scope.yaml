# Each quota allows one pod of its scope, and pods outside both are not counted.
# args: --until 1m
# expect: [.pods[].name] == ["idle-1", "plain-1", "plain-2", "timed-1"]
# expect: workload("idle-2").waitingOn == "Quota"
# expect: workload("idle-2").message | contains("exceeded quota: idle, requested: pods=1, used: pods=1, limited: pods=1")
# expect: workload("timed-2").message | contains("exceeded quota: timed")
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 8, memory: 32Gi, pods: 110}}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: idle}
spec:
  hard: {pods: 1}
  scopes: [BestEffort]
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: timed}
spec:
  hard: {pods: 1}
  scopes: [Terminating]
---
apiVersion: v1
kind: Pod
metadata: {name: idle-1}
spec:
  containers: [{name: main, image: work}]
---
apiVersion: v1
kind: Pod
metadata: {name: idle-2}
spec:
  containers: [{name: main, image: work}]
---
apiVersion: v1
kind: Pod
metadata: {name: timed-1}
spec:
  activeDeadlineSeconds: 600
  containers: [{name: main, image: work, resources: {requests: {cpu: 1}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: timed-2}
spec:
  activeDeadlineSeconds: 600
  containers: [{name: main, image: work, resources: {requests: {cpu: 1}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: plain-1}
spec:
  containers: [{name: main, image: work, resources: {requests: {cpu: 1}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: plain-2}
spec:
  containers: [{name: main, image: work, resources: {requests: {cpu: 1}}}]
