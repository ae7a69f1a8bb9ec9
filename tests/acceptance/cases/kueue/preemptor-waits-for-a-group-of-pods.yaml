# A group of pods keeps its quota while any of them runs. Its preemptor stays the head meanwhile, even before a job that fits.
# args: --until 5m20s
# expect: pods("urgent") == [] and pods("small") == []
# expect: workload("urgent").message | endswith("6 more needed. Pending the preemption of 1 workload(s)")
# expect: running("serve") == 2
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  replicas: 4
  template: {node: {status: {allocatable: {cpu: 64, nvidia.com/gpu: 8, pods: 110}}}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: h100}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: WorkloadPriorityClass
metadata: {name: high}
value: 100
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
    - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 10}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec: {clusterQueue: team}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: serve, labels: {kueue.x-k8s.io/queue-name: team}}
spec:
  replicas: 2
  podManagementPolicy: Parallel
  selector: {matchLabels: {app: serve}}
  template:
    metadata: {labels: {app: serve}}
    spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: urgent, labels: {kueue.x-k8s.io/queue-name: team, kueue.x-k8s.io/priority-class: high}, annotations: {stowage/submit-at: 5m}}
spec:
  parallelism: 1
  completions: 1
  template:
    spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: small, labels: {kueue.x-k8s.io/queue-name: team}, annotations: {stowage/submit-at: 5m10s}}
spec:
  parallelism: 1
  completions: 1
  template:
    spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 2}}}]}
