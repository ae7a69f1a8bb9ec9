# A nominated pod waits only for pods that are terminating because they were preempted. Here a greater pod has taken
# its place, and the one that is terminating was deleted by hand, so it preempts again at once.
# expect: any(.events[]; .type == "PodPreempted" and .name == "other" and .time < 200)
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 8, memory: 32Gi, pods: 110}}
---
apiVersion: v1
kind: Node
metadata: {name: n2}
status: {allocatable: {cpu: 8, memory: 32Gi, pods: 110}}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: low}
value: 1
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
  nodeName: n1
  containers: [{name: main, image: work, resources: {requests: {cpu: 7}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: leaver}
spec:
  nodeName: n1
  terminationGracePeriodSeconds: 3600
  containers: [{name: main, image: work, resources: {requests: {cpu: 1}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: other}
spec:
  nodeName: n2
  priorityClassName: low
  containers: [{name: main, image: work, resources: {requests: {cpu: 8}}}]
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
metadata: {name: greater, annotations: {stowage/submit-at: 70s}}
spec:
  nodeName: n1
  priorityClassName: high
  containers: [{name: main, image: work, resources: {requests: {cpu: 4}}}]
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  timeline:
  - {at: 10s, delete: {kind: Pod, name: leaver}}
