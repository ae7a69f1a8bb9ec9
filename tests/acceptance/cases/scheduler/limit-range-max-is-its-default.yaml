# The API server makes a missing default limit the maximum, and a missing default request the default limit.
# expect: running("a") == 1 and (pod("b").message | contains("1 Insufficient cpu"))
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 8, memory: 32Gi, pods: 110}}
---
apiVersion: v1
kind: LimitRange
metadata: {name: bounds}
spec: {limits: [{type: Container, max: {cpu: 5}}]}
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
