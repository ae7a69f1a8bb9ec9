# A pod that is leaving for a reason of its own does not make a preemptor wait, so each try picks it as the victim again.
# The lesser preemptor fits beside the greater. Nothing wakes either until the pod has gone.
# args: --until 3m
# expect: noticed("came to rest") | not
# expect: running("urgent") == 1 and running("lesser") == 1
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 8, memory: 64Gi, pods: 110}}
---
apiVersion: v1
kind: Pod
metadata: {name: leaving}
spec:
  nodeName: n1
  terminationGracePeriodSeconds: 60
  containers: [{name: main, resources: {requests: {cpu: 8}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: urgent, annotations: {stowage/submit-at: 20s}}
spec:
  priority: 100
  containers: [{name: main, resources: {requests: {cpu: 4}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: lesser, annotations: {stowage/submit-at: 20s}}
spec:
  priority: 10
  containers: [{name: main, resources: {requests: {cpu: 4}}}]
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: leaving}
spec:
  timeline:
  - {at: 10s, delete: {kind: Pod, name: leaving}}
