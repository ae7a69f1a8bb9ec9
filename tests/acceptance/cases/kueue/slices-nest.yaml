# Fours share a rack, and pairs a node. The first rack has room for 3 + 1 pods, which is one pair; the second for 2 + 2.
# args: --until 5m
# expect: nodes_of("first") == ["gpu-2", "gpu-3"]
# expect: workload("second") | .waitingOn == "Quota" and (.message | contains("doesn't allow to fit; 0/1 slice(s) fit on level stowage/rack; 1/2 slice(s) fit on level kubernetes.io/hostname"))
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  replicas: 4
  nodesPerRack: 2
  racksPerBlock: 2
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
spec: {restartPolicy: Never, nodeName: gpu-0, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 2}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: other-1}
spec: {restartPolicy: Never, nodeName: gpu-1, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 6}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: other-2}
spec: {restartPolicy: Never, nodeName: gpu-2, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: other-3}
spec: {restartPolicy: Never, nodeName: gpu-3, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: first, labels: {kueue.x-k8s.io/queue-name: team}}
spec:
  parallelism: 4
  completions: 4
  template:
    metadata:
      annotations:
        kueue.x-k8s.io/podset-required-topology: stowage/block
        kueue.x-k8s.io/podset-slice-required-topology-constraints: '[{"topology": "stowage/rack", "size": 4}, {"topology": "kubernetes.io/hostname", "size": 2}]'
    spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 2}}}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: second, labels: {kueue.x-k8s.io/queue-name: team}, annotations: {stowage/submit-at: 1m}}
spec:
  parallelism: 4
  completions: 4
  template:
    metadata:
      annotations:
        kueue.x-k8s.io/podset-required-topology: stowage/block
        kueue.x-k8s.io/podset-slice-required-topology-constraints: '[{"topology": "stowage/rack", "size": 4}, {"topology": "kubernetes.io/hostname", "size": 2}]'
    spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 2}}}]}
