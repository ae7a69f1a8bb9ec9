# The pair needs 7 GPUs, so it waits for the lone pod. When its larger pod ends, that quota admits the late one. A group
# that lacks a pod never queues.
# args: --until 1h
# expect: started("lone") | near(0; 5)
# expect: started("driver") | near(600; 5)
# expect: started("worker") | near(600; 5)
# expect: started("late") | near(1200; 5)
# expect: pending("half") == 1
# expect: [.events[] | select(.name == "driver" and .type == "WorkloadEvicted") | .time] == []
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
metadata: {name: lone, labels: {kueue.x-k8s.io/queue-name: team}, annotations: {stowage/duration: 10m}}
spec:
  restartPolicy: Never
  containers: [{name: main, resources: {limits: {nvidia.com/gpu: 2}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: driver, labels: {kueue.x-k8s.io/queue-name: team, kueue.x-k8s.io/pod-group-name: pair}, annotations: {kueue.x-k8s.io/pod-group-total-count: "2"}}
spec:
  restartPolicy: Never
  containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: worker, labels: {kueue.x-k8s.io/queue-name: team, kueue.x-k8s.io/pod-group-name: pair}, annotations: {stowage/duration: 10m, kueue.x-k8s.io/pod-group-total-count: "2"}}
spec:
  restartPolicy: Never
  containers: [{name: main, resources: {limits: {nvidia.com/gpu: 6}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: half, labels: {kueue.x-k8s.io/queue-name: team, kueue.x-k8s.io/pod-group-name: short}, annotations: {kueue.x-k8s.io/pod-group-total-count: "2"}}
spec:
  restartPolicy: Never
  containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: late, labels: {kueue.x-k8s.io/queue-name: team}, annotations: {stowage/submit-at: 11m}}
spec:
  restartPolicy: Never
  containers: [{name: main, resources: {limits: {nvidia.com/gpu: 7}}}]
