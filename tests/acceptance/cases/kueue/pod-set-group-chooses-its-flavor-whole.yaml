# The leader alone would fit the first flavor, but a group is judged by its sum.
# args: --until 5m
# expect: running("serve") == 3
# expect: domains_of("serve"; "stowage/pool") == ["big"]
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  replicas: 2
  nodesPerRack: 2
  racksPerBlock: 1
  template: {node: {status: {allocatable: {cpu: 64, nvidia.com/gpu: 8, pods: 110}}}}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: big}
spec:
  replicas: 2
  nodesPerRack: 2
  racksPerBlock: 1
  template: {node: {status: {allocatable: {cpu: 64, nvidia.com/gpu: 8, pods: 110}}}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Topology
metadata: {name: site}
spec: {levels: [{nodeLabel: stowage/block}, {nodeLabel: stowage/rack}, {nodeLabel: kubernetes.io/hostname}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: h100}
spec: {nodeLabels: {stowage/pool: gpu}, topologyName: site}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: big}
spec: {nodeLabels: {stowage/pool: big}, topologyName: site}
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
    - {name: big, resources: [{name: nvidia.com/gpu, nominalQuota: 16}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec: {clusterQueue: team}
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: serve, labels: {kueue.x-k8s.io/queue-name: team}}
spec:
  replicas: 1
  leaderWorkerTemplate:
    size: 3
    leaderTemplate:
      metadata: {annotations: {kueue.x-k8s.io/podset-required-topology: stowage/rack, kueue.x-k8s.io/podset-group-name: all}}
      spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}
    workerTemplate:
      metadata: {annotations: {kueue.x-k8s.io/podset-required-topology: stowage/rack, kueue.x-k8s.io/podset-group-name: all}}
      spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]}
