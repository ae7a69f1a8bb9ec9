# The job runs 5 m, is preempted for 10 m, and is deactivated when the other 15 m of its limit are spent.
# args: --until 1h
# expect: [.events[] | select(.name == "low" and .type == "WorkloadEvicted") | .time] | length == 2 and (.[1] | near(1815; 20))
# expect: running("low") == 0
# expect: workload("low") | .waitingOn == "Quota" and (.message | contains("The workload is deactivated"))
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  replicas: 4
  template: {node: {status: {allocatable: {nvidia.com/gpu: 8, pods: 110}}}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: h100}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: team}
spec:
  namespaceSelector: {}
  preemption: {withinClusterQueue: LowerPriority}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec:
  clusterQueue: team
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: WorkloadPriorityClass
metadata: {name: high}
value: 100
---
apiVersion: batch/v1
kind: Job
metadata: {name: low, labels: {kueue.x-k8s.io/queue-name: team, kueue.x-k8s.io/max-exec-time-seconds: "1200"}}
spec:
  parallelism: 1
  completions: 1
  template: {spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: urgent, labels: {kueue.x-k8s.io/queue-name: team, kueue.x-k8s.io/priority-class: high}, annotations: {stowage/submit-at: 5m, stowage/duration: 10m}}
spec:
  parallelism: 1
  completions: 1
  template: {spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]}}
