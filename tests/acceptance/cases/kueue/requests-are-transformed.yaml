# Each GPU is charged as 10 credits and each core as half of one: 2 x (20 + 2) leaves 6 of 50, and the next job wants 11.
# args: --until 5m
# expect: running("first") == 2
# expect: workload("second") | .waitingOn == "Quota" and (.message | contains("insufficient unused quota for credits in flavor h100, 5 more needed"))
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
  - {input: nvidia.com/gpu, strategy: Replace, outputs: {credits: 10}}
  - {input: cpu, strategy: Replace, outputs: {credits: 500m}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: team}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [credits]
    flavors:
    - {name: h100, resources: [{name: credits, nominalQuota: 50}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec: {clusterQueue: team}
---
apiVersion: batch/v1
kind: Job
metadata: {name: first, labels: {kueue.x-k8s.io/queue-name: team}}
spec:
  parallelism: 2
  completions: 2
  template:
    spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 2, cpu: 4}}}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: second, labels: {kueue.x-k8s.io/queue-name: team}, annotations: {stowage/submit-at: 1m}}
spec:
  parallelism: 1
  completions: 1
  template:
    spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1, cpu: 2}}}]}
