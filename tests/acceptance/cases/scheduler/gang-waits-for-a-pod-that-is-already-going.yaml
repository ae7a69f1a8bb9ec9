# The gang's only victim was deleted by hand just before, and has a long grace period. Nothing is left to preempt, so the
# gang is promised the node and starts when that pod has gone.
# args: --until 1h
# expect: running("urgent") == 2 and started("urgent") == 660
# expect: pod("leaving").reason == "Deleted"
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: "8", memory: 32Gi, pods: "110"}}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 1000
---
apiVersion: v1
kind: Pod
metadata: {name: leaving}
spec:
  terminationGracePeriodSeconds: 600
  containers: [{name: main, resources: {requests: {cpu: "8"}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: urgent, annotations: {stowage/submit-at: 2m}}
spec:
  parallelism: 2
  scheduling: {schedulingPolicy: {gang: {}}}
  template:
    spec:
      restartPolicy: Never
      priorityClassName: high
      containers: [{name: main, resources: {requests: {cpu: "4"}}}]
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec: {timeline: [{at: 1m, delete: {kind: Pod, name: leaving}}]}
