# A pod set that asks only for slices goes to the tightest block that holds it, though the other has the tightest node.
# args: --until 5m
# expect: nodes_of("sliced") == ["gpu-2"]
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  replicas: 4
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
apiVersion: v1
kind: Pod
metadata: {name: other-0}
spec: {restartPolicy: Never, nodeName: gpu-0, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 6}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: other-2}
spec: {restartPolicy: Never, nodeName: gpu-2, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: other-3}
spec: {restartPolicy: Never, nodeName: gpu-3, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: sliced, labels: {kueue.x-k8s.io/queue-name: team}}
spec:
  parallelism: 2
  completions: 2
  template:
    metadata:
      annotations:
        kueue.x-k8s.io/podset-slice-required-topology: kubernetes.io/hostname
        kueue.x-k8s.io/podset-slice-size: "2"
    spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}
