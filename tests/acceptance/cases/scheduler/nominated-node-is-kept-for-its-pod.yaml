# While the victim takes five minutes to go, the three free CPUs are promised to the preemptor. A pod of lower priority
# may not have them, but one of higher priority may.
# expect: pod("victim").reason == "Preempted" and (started("preemptor") | near(360; 15))
# expect: pending("lesser") == 1
# expect: started("greater") | near(180; 15)
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 8, memory: 32Gi, pods: 110}}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: mid}
value: 5
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 10
---
apiVersion: v1
kind: Pod
metadata: {name: victim}
spec:
  terminationGracePeriodSeconds: 300
  containers: [{name: main, image: work, resources: {requests: {cpu: 5}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: preemptor, annotations: {stowage/submit-at: 1m}}
spec:
  priorityClassName: mid
  containers: [{name: main, image: work, resources: {requests: {cpu: 7}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: lesser, annotations: {stowage/submit-at: 2m}}
spec:
  containers: [{name: main, image: work, resources: {requests: {cpu: 2}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: greater, annotations: {stowage/submit-at: 3m}}
spec:
  priorityClassName: high
  containers: [{name: main, image: work, resources: {requests: {cpu: 1}}}]
