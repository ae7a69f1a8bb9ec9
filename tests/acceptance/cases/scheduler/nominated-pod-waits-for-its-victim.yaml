# A pod whose victim is still terminating preempts nobody else, although the other node has a pod that it could.
# args: --until 3m
# expect: [.events[] | select(.type == "PodPreempted")] | length == 1
# expect: pod("preemptor").message | contains("preemption: not eligible due to a terminating pod on the nominated node.")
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
metadata: {name: high}
value: 10
---
apiVersion: v1
kind: Pod
metadata: {name: low-1}
spec:
  terminationGracePeriodSeconds: 300
  containers: [{name: main, image: work, resources: {requests: {cpu: 8}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: low-2}
spec:
  terminationGracePeriodSeconds: 300
  containers: [{name: main, image: work, resources: {requests: {cpu: 8}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: preemptor, annotations: {stowage/submit-at: 1m}}
spec:
  priorityClassName: high
  containers: [{name: main, image: work, resources: {requests: {cpu: 8}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: newcomer, annotations: {stowage/submit-at: 2m}}
spec:
  containers: [{name: main, image: work}]
