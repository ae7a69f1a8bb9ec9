# A group that is not retriable gives its quota back when its last pod has ended, though one failed.
# args: --until 20m
# expect: started("next") | near(600; 5)
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  replicas: 4
  template: {node: {status: {allocatable: {cpu: 64, nvidia.com/gpu: 8, pods: 110}}}}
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
spec: {clusterQueue: team}
---
apiVersion: v1
kind: Pod
metadata: {name: one, labels: {kueue.x-k8s.io/queue-name: team, kueue.x-k8s.io/pod-group-name: group}, annotations: {stowage/duration: 10m, kueue.x-k8s.io/retriable-in-group: "false", kueue.x-k8s.io/pod-group-total-count: "2"}}
spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: two, labels: {kueue.x-k8s.io/queue-name: team, kueue.x-k8s.io/pod-group-name: group}, annotations: {kueue.x-k8s.io/pod-group-total-count: "2"}}
spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: next, labels: {kueue.x-k8s.io/queue-name: team}, annotations: {stowage/submit-at: 1m}}
spec:
  parallelism: 1
  completions: 1
  template:
    spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: story}
spec:
  timeline:
  - {at: 5m, delete: {kind: Pod, name: two}}
