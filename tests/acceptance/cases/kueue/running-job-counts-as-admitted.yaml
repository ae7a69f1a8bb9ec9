# A Job that comes with a running pod keeps it, and holds its quota.
# args: --until 10m
# expect: running("old") == 1 and (pods("old") | length) == 1
# expect: workload("new").message | contains("4 more needed")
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
    flavors: [{name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec: {clusterQueue: team}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: new
  labels: {kueue.x-k8s.io/queue-name: team}
spec:
  parallelism: 1
  completions: 1
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 4}}}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: old
  labels: {kueue.x-k8s.io/queue-name: team}
spec:
  parallelism: 1
  completions: 1
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: v1
kind: Pod
metadata:
  name: old-x
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: old, controller: true}]
spec:
  nodeName: a1
  containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 8}}}]
status: {phase: Running}
