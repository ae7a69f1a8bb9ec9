# A cordon moves nothing. Once a drain has evicted the pod, its seat moves to another node of the rack.
# args: --until 20m
# expect: nodes_of("train") == ["gpu-1", "gpu-2"]
# expect: [.events[] | select(.type == "WorkloadEvicted")] == []
# expect: pods("train") | length == 3
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  replicas: 3
  nodesPerRack: 3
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
kind: ClusterQueue
metadata: {name: team}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 32}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec: {clusterQueue: team}
---
apiVersion: batch/v1
kind: Job
metadata: {name: train, labels: {kueue.x-k8s.io/queue-name: team}}
spec:
  parallelism: 2
  completions: 2
  template:
    metadata:
      annotations:
        kueue.x-k8s.io/podset-required-topology: stowage/rack
    spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: story}
spec:
  timeline:
  - {at: 2m, cordon: gpu-1}
  - {at: 5m, drain: gpu-0}
