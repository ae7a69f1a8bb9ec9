# The group of two has all the quota, so a third pod is deleted.
# args: --until 30m
# expect: running("one") == 1 and running("two") == 1 and running("extra") == 0
# expect: pending("extra") == 0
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
    - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec:
  clusterQueue: team
---
apiVersion: v1
kind: Pod
metadata: {name: one, labels: {kueue.x-k8s.io/queue-name: team, kueue.x-k8s.io/pod-group-name: pair}, annotations: {kueue.x-k8s.io/pod-group-total-count: "2"}}
spec:
  restartPolicy: Never
  containers: [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: two, labels: {kueue.x-k8s.io/queue-name: team, kueue.x-k8s.io/pod-group-name: pair}, annotations: {kueue.x-k8s.io/pod-group-total-count: "2"}}
spec:
  restartPolicy: Never
  containers: [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: extra, labels: {kueue.x-k8s.io/queue-name: team, kueue.x-k8s.io/pod-group-name: pair}, annotations: {stowage/submit-at: 5m, kueue.x-k8s.io/pod-group-total-count: "2"}}
spec:
  restartPolicy: Never
  containers: [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]
