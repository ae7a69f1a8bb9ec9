# Quota is free, but the only rack of four is taken. Its holder goes, and the job in another rack stays.
# args: --until 10m
# expect: running("urgent") == 4 and running("big") == 0
# expect: running("small") == 2 and (pods("small") | length) == 2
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
kind: WorkloadPriorityClass
metadata: {name: high}
value: 100
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: team}
spec:
  namespaceSelector: {}
  preemption: {withinClusterQueue: LowerPriority}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors: [{name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 200}]}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec: {clusterQueue: team}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: big
  labels: {kueue.x-k8s.io/queue-name: team}
spec:
  parallelism: 4
  completions: 4
  template:
    metadata: {annotations: {kueue.x-k8s.io/podset-required-topology: rack}}
    spec:
      restartPolicy: Never
      containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: small
  labels: {kueue.x-k8s.io/queue-name: team}
  annotations: {stowage/submit-at: 1m}
spec:
  parallelism: 2
  completions: 2
  template:
    metadata: {annotations: {kueue.x-k8s.io/podset-required-topology: rack}}
    spec:
      restartPolicy: Never
      containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: urgent
  labels: {kueue.x-k8s.io/queue-name: team, kueue.x-k8s.io/priority-class: high}
  annotations: {stowage/submit-at: 2m}
spec:
  parallelism: 4
  completions: 4
  template:
    metadata: {annotations: {kueue.x-k8s.io/podset-required-topology: rack}}
    spec:
      restartPolicy: Never
      containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 8}}}]
