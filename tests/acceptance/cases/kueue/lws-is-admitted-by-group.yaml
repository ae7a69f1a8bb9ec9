# A group takes 5 GPUs, so 14 admit two of the three.
# args: --until 1h
# expect: running("serve") == 6
# expect: pending("serve") == 3
# expect: workload("serve") | .waitingOn == "Quota" and (.message | contains("1 more needed"))
# expect: [.events[] | select(.name == "serve" and .type == "WorkloadEvicted") | .time] == []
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
    - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 14}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec:
  clusterQueue: team
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: serve, labels: {kueue.x-k8s.io/queue-name: team}}
spec:
  replicas: 3
  leaderWorkerTemplate:
    size: 3
    leaderTemplate: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}
    workerTemplate: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 2}}}]}}
