# The class sends its pods to the tainted node and adds a CPU to each, so 4 + 1 and 3 + 1 do not fit in 8.
# expect: pod("first").node == "sandbox"
# expect: pod("second").message | contains("1 Insufficient cpu, 1 node(s) didn't match Pod's node affinity/selector")
# expect: workload("lost").waitingOn == "Invalid"
# expect: workload("lost").message | contains("RuntimeClass \"absent\" not found")
apiVersion: v1
kind: Node
metadata: {name: plain}
status: {allocatable: {cpu: 8, memory: 32Gi, pods: 110}}
---
apiVersion: v1
kind: Node
metadata: {name: sandbox, labels: {runtime: vm}}
spec: {taints: [{key: vm, effect: NoSchedule}]}
status: {allocatable: {cpu: 8, memory: 32Gi, pods: 110}}
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: vm}
handler: vm
overhead: {podFixed: {cpu: 1}}
scheduling: {nodeSelector: {runtime: vm}, tolerations: [{key: vm, operator: Exists}]}
---
apiVersion: v1
kind: Pod
metadata: {name: first}
spec:
  runtimeClassName: vm
  containers: [{name: main, image: work, resources: {requests: {cpu: 4}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: second}
spec:
  runtimeClassName: vm
  containers: [{name: main, image: work, resources: {requests: {cpu: 3}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: lost}
spec:
  runtimeClassName: absent
  containers: [{name: main, image: work}]
