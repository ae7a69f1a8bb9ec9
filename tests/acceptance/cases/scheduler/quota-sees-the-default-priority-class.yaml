# Admission writes the default class's name into a pod that names none, so a quota on that class counts it.
# expect: running("first") == 1 and running("urgent") == 1
# expect: workload("second").waitingOn == "Quota"
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 8, memory: 32Gi, pods: 110}}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: usual}
value: 1
globalDefault: true
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 10
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: usual}
spec:
  hard: {pods: 1}
  scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [usual]}]}
---
apiVersion: v1
kind: Pod
metadata: {name: first}
spec:
  containers: [{name: main, image: work}]
---
apiVersion: v1
kind: Pod
metadata: {name: second}
spec:
  containers: [{name: main, image: work}]
---
apiVersion: v1
kind: Pod
metadata: {name: urgent}
spec:
  priorityClassName: high
  containers: [{name: main, image: work}]
