# A container that names no CPU gets the default request, so only two such pods fit. Those outside the bounds are never
# created.
# expect: running("a") + running("b") == 2 and (pod("c").message | contains("1 Insufficient cpu"))
# expect: workload("huge").waitingOn == "Invalid" and (pods("huge") | length == 0)
# expect: workload("huge").message | contains("maximum cpu usage per Container is 6, but limit is 7")
# expect: workload("tiny").message | contains("minimum cpu usage per Container is 1, but request is 100m")
# expect: workload("loose").message | contains("cpu max limit to request ratio per Container is 2, but provided ratio is 5.000000")
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 8, memory: 32Gi, pods: 110}}
---
apiVersion: v1
kind: LimitRange
metadata: {name: bounds}
spec:
  limits:
  - type: Container
    defaultRequest: {cpu: 3}
    default: {cpu: 4}
    min: {cpu: 1}
    max: {cpu: 6}
    maxLimitRequestRatio: {cpu: 2}
---
apiVersion: v1
kind: Pod
metadata: {name: a}
spec:
  containers: [{name: main, image: work}]
---
apiVersion: v1
kind: Pod
metadata: {name: b}
spec:
  containers: [{name: main, image: work}]
---
apiVersion: v1
kind: Pod
metadata: {name: c}
spec:
  containers: [{name: main, image: work}]
---
apiVersion: v1
kind: Pod
metadata: {name: huge}
spec:
  containers: [{name: main, image: work, resources: {limits: {cpu: 7}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: tiny}
spec:
  containers: [{name: main, image: work, resources: {limits: {cpu: 100m}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: loose}
spec:
  containers: [{name: main, image: work, resources: {requests: {cpu: 1}, limits: {cpu: 5}}}]
