# Only one node is replaced in place. The job loses two at once, so it is evicted and placed afresh.
# args: --until 1h
# expect: [in_phase("train"; "Running")[] | select(.terminating | not) | .node] | sort == ["a3", "a4"]
# expect: [.events[] | select(.name == "train" and .type == "WorkloadEvicted") | .time] | length == 1
apiVersion: v1
kind: Node
metadata: {name: a1, labels: {kubernetes.io/hostname: a1, gpu: h100, rack: a}}
status: {allocatable: {nvidia.com/gpu: 8, pods: 110}}
---
apiVersion: v1
kind: Node
metadata: {name: a2, labels: {kubernetes.io/hostname: a2, gpu: h100, rack: a}}
status: {allocatable: {nvidia.com/gpu: 8, pods: 110}}
---
apiVersion: v1
kind: Node
metadata: {name: a3, labels: {kubernetes.io/hostname: a3, gpu: h100, rack: a}}
status: {allocatable: {nvidia.com/gpu: 8, pods: 110}}
---
apiVersion: v1
kind: Node
metadata: {name: a4, labels: {kubernetes.io/hostname: a4, gpu: h100, rack: a}}
status: {allocatable: {nvidia.com/gpu: 8, pods: 110}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Topology
metadata: {name: dc}
spec:
  levels: [{nodeLabel: rack}, {nodeLabel: kubernetes.io/hostname}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: h100}
spec:
  nodeLabels: {gpu: h100}
  topologyName: dc
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: team}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 800}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec:
  clusterQueue: team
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
        kueue.x-k8s.io/podset-required-topology: rack
    spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: story}
spec:
  timeline:
  - {at: 10m, drain: a1}
  - {at: 10m, drain: a2}
