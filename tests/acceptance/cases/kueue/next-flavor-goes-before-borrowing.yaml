# Both queues could borrow flavor a or use their own b. Only the default borrows.
# args: --until 10m
# expect: domains_of("shy"; "stowage/pool") == ["b"]
# expect: domains_of("bold"; "stowage/pool") == ["a"]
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
kind: Cohort
metadata: {name: all}
spec:
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - {name: a, resources: [{name: nvidia.com/gpu, nominalQuota: 16}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: team}
spec:
  namespaceSelector: {}
  cohortName: all
  flavorFungibility: {whenCanBorrow: TryNextFlavor}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - {name: a, resources: [{name: nvidia.com/gpu, nominalQuota: 0}]}
    - {name: b, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec:
  clusterQueue: team
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: plain}
spec:
  namespaceSelector: {}
  cohortName: all
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - {name: a, resources: [{name: nvidia.com/gpu, nominalQuota: 0}]}
    - {name: b, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: plain}
spec:
  clusterQueue: plain
---
apiVersion: batch/v1
kind: Job
metadata: {name: shy, labels: {kueue.x-k8s.io/queue-name: team}}
spec:
  parallelism: 1
  completions: 1
  template: {spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: bold, labels: {kueue.x-k8s.io/queue-name: plain}}
spec:
  parallelism: 1
  completions: 1
  template: {spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]}}
