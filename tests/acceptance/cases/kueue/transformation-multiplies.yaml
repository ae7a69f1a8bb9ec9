# Memory for each GPU times the GPUs: 3 x 1000. The count of GPUs is excluded from quota only by its own rule.
# args: --until 5m
# expect: workload("big") | .waitingOn == "Quota" and (.message | contains("current podset request (3k) > maximum capacity (2k)"))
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
apiVersion: config.kueue.x-k8s.io/v1beta2
kind: Configuration
resources:
  transformations:
  - {input: nvidia.com/gpumem, strategy: Replace, multiplyBy: nvidia.com/gpu, outputs: {total-gpumem: 1}}
  - {input: nvidia.com/gpu, strategy: Replace}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: team}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [total-gpumem]
    flavors:
    - {name: h100, resources: [{name: total-gpumem, nominalQuota: 2000}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec: {clusterQueue: team}
---
apiVersion: batch/v1
kind: Job
metadata: {name: big, labels: {kueue.x-k8s.io/queue-name: team}}
spec:
  parallelism: 1
  completions: 1
  template:
    spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 3, nvidia.com/gpumem: 1000}}}]}
