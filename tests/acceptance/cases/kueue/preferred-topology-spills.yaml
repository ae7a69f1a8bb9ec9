# No rack holds six, so the roomiest is filled and the last two go to the tightest that holds them.
# args: --until 10m
# expect: running("six") == 6 and domains_of("six"; "rack") == ["a", "c"]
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
metadata: {name: b1, labels: {kubernetes.io/hostname: b1, gpu: h100, rack: b}}
status: {allocatable: {nvidia.com/gpu: 8, pods: 110}}
---
apiVersion: v1
kind: Node
metadata: {name: b2, labels: {kubernetes.io/hostname: b2, gpu: h100, rack: b}}
status: {allocatable: {nvidia.com/gpu: 8, pods: 110}}
---
apiVersion: v1
kind: Node
metadata: {name: b3, labels: {kubernetes.io/hostname: b3, gpu: h100, rack: b}}
status: {allocatable: {nvidia.com/gpu: 8, pods: 110}}
---
apiVersion: v1
kind: Node
metadata: {name: c1, labels: {kubernetes.io/hostname: c1, gpu: h100, rack: c}}
status: {allocatable: {nvidia.com/gpu: 8, pods: 110}}
---
apiVersion: v1
kind: Node
metadata: {name: c2, labels: {kubernetes.io/hostname: c2, gpu: h100, rack: c}}
status: {allocatable: {nvidia.com/gpu: 8, pods: 110}}
---
apiVersion: v1
kind: Node
metadata: {name: c3, labels: {kubernetes.io/hostname: c3, gpu: h100, rack: c}}
status: {allocatable: {nvidia.com/gpu: 8, pods: 110}}
---
apiVersion: v1
kind: Node
metadata: {name: c4, labels: {kubernetes.io/hostname: c4, gpu: h100, rack: c}}
status: {allocatable: {nvidia.com/gpu: 8, pods: 110}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Topology
metadata: {name: dc}
spec: {levels: [{nodeLabel: rack}, {nodeLabel: kubernetes.io/hostname}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: h100}
spec: {nodeLabels: {gpu: h100}, topologyName: dc}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: team}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors: [{name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 72}]}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec: {clusterQueue: team}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: six
  labels: {kueue.x-k8s.io/queue-name: team}
spec:
  parallelism: 6
  completions: 6
  template:
    metadata: {annotations: {kueue.x-k8s.io/podset-preferred-topology: rack}}
    spec:
      restartPolicy: Never
      containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 8}}}]
