# Succeeded pods count once. Two of three have succeeded and the third never starts, so the job is evicted.
# args: --until 40m
# expect: [.events[] | select(.type == "WorkloadEvicted") | .time] == [1800]
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  replicas: 1
  template: {node: {status: {allocatable: {cpu: 64, nvidia.com/gpu: 8, pods: 110}}}}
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
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 12}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec: {clusterQueue: team}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: first}
value: 10
preemptionPolicy: Never
---
apiVersion: batch/v1
kind: Job
metadata: {name: train, labels: {kueue.x-k8s.io/queue-name: team}, annotations: {stowage/duration: 5m}}
spec:
  parallelism: 3
  completions: 3
  template:
    spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: squatter, annotations: {stowage/submit-at: 1m}}
spec: {restartPolicy: Never, priorityClassName: first, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]}
