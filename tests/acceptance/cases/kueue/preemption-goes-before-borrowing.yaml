# The urgent job could borrow flavor b, but its queue prefers to preempt in a.
# args: --until 10m
# expect: domains_of("urgent"; "stowage/pool") == ["a"]
# expect: domains_of("low"; "stowage/pool") == ["b"]
apiVersion: stowage/v1
kind: NodePool
metadata: {name: a}
spec:
  replicas: 2
  template: {node: {status: {allocatable: {nvidia.com/gpu: 8, pods: 110}}}}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: b}
spec:
  replicas: 2
  template: {node: {status: {allocatable: {nvidia.com/gpu: 8, pods: 110}}}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: a}
spec:
  nodeLabels: {stowage/pool: a}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: b}
spec:
  nodeLabels: {stowage/pool: b}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: WorkloadPriorityClass
metadata: {name: high}
value: 100
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Cohort
metadata: {name: all}
spec:
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - {name: b, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: team}
spec:
  namespaceSelector: {}
  cohortName: all
  preemption: {withinClusterQueue: LowerPriority}
  flavorFungibility: {whenCanBorrow: TryNextFlavor, preference: PreemptionOverBorrowing}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - {name: a, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}
    - {name: b, resources: [{name: nvidia.com/gpu, nominalQuota: 0}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec:
  clusterQueue: team
---
apiVersion: batch/v1
kind: Job
metadata: {name: low, labels: {kueue.x-k8s.io/queue-name: team}}
spec:
  parallelism: 1
  completions: 1
  template: {spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: urgent, labels: {kueue.x-k8s.io/queue-name: team, kueue.x-k8s.io/priority-class: high}, annotations: {stowage/submit-at: 1m}}
spec:
  parallelism: 1
  completions: 1
  template: {spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]}}
