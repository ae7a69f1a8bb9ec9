# The default submitter asks for CPU and memory, which this queue does not cover.
# args: --until 10m
# expect: workload("ray") | .waitingOn == "Quota" and (.message | contains("pod set submitter: resource memory unavailable in ClusterQueue"))
# expect: pods("ray") == []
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
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: ray, labels: {kueue.x-k8s.io/queue-name: team}}
spec:
  shutdownAfterJobFinishes: true
  rayClusterSpec:
    headGroupSpec:
      template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 2}}}]}}
    workerGroupSpecs:
    - groupName: gpu
      replicas: 2
      template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 3}}}]}}
