# Only a pod like the one that was lost takes its place. One of a role that is full is deleted, and one of no role stays gated.
# args: --until 20m
# expect: pod("larger") | .phase == "Pending" and .reason == "SchedulingGated"
# expect: noticed("stays gated")
# expect: pod("second-worker") | .phase == "Failed" and .startedAt == null
# expect: running("new-driver") == 1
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
    - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 5}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec: {clusterQueue: team}
---
apiVersion: v1
kind: Pod
metadata: {name: driver, labels: {kueue.x-k8s.io/queue-name: team, kueue.x-k8s.io/pod-group-name: group}, annotations: {kueue.x-k8s.io/pod-group-total-count: "2"}}
spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: worker, labels: {kueue.x-k8s.io/queue-name: team, kueue.x-k8s.io/pod-group-name: group}, annotations: {kueue.x-k8s.io/pod-group-total-count: "2"}}
spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: larger, labels: {kueue.x-k8s.io/queue-name: team, kueue.x-k8s.io/pod-group-name: group}, annotations: {stowage/submit-at: 11m, kueue.x-k8s.io/pod-group-total-count: "2"}}
spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: second-worker, labels: {kueue.x-k8s.io/queue-name: team, kueue.x-k8s.io/pod-group-name: group}, annotations: {stowage/submit-at: 12m, kueue.x-k8s.io/pod-group-total-count: "2"}}
spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: new-driver, labels: {kueue.x-k8s.io/queue-name: team, kueue.x-k8s.io/pod-group-name: group}, annotations: {stowage/submit-at: 13m, kueue.x-k8s.io/pod-group-total-count: "2"}}
spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: story}
spec:
  timeline:
  - {at: 10m, delete: {kind: Pod, name: driver}}
