# A pod that is edited while it waits in the default queue is charged for what it then asks.
# args: --until 20m
# expect: pod("edited").reason == "SchedulingGated"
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
kind: ClusterQueue
metadata: {name: team}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: default}
spec: {clusterQueue: team}
---
apiVersion: batch/v1
kind: Job
metadata: {name: first, annotations: {stowage/duration: 10m}}
spec:
  parallelism: 1
  completions: 1
  template:
    spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: edited, annotations: {stowage/submit-at: 1m}}
spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 2}}}]}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: story}
spec:
  timeline:
  - at: 5m
    apply:
    - apiVersion: v1
      kind: Pod
      metadata: {name: edited}
      spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 16}}}]}
