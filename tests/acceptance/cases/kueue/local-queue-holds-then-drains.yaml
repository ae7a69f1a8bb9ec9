# Hold, at 5 m, keeps the new job out and lets the old one run. The drain at 10 m evicts it, and both start when the
# queue opens at 20 m.
# args: --until 30m
# expect: [.events[] | select(.name == "old" and .type == "WorkloadEvicted") | .time] == [600]
# expect: [.events[] | select(.name == "old" and .type == "WorkloadAdmitted") | .time] == [0, 1200]
# expect: started("new") | near(1200; 5)
# expect: running("old") == 1 and running("new") == 1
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
apiVersion: batch/v1
kind: Job
metadata: {name: old, labels: {kueue.x-k8s.io/queue-name: team}}
spec:
  parallelism: 1
  completions: 1
  template: {spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: new, labels: {kueue.x-k8s.io/queue-name: team}, annotations: {stowage/submit-at: 6m}}
spec:
  parallelism: 1
  completions: 1
  template: {spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]}}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: story}
spec:
  timeline:
  - at: 5m
    apply:
    - apiVersion: kueue.x-k8s.io/v1beta2
      kind: LocalQueue
      metadata: {name: team}
      spec:
        clusterQueue: team
        stopPolicy: Hold
  - at: 10m
    apply:
    - apiVersion: kueue.x-k8s.io/v1beta2
      kind: LocalQueue
      metadata: {name: team}
      spec:
        clusterQueue: team
        stopPolicy: HoldAndDrain
  - at: 20m
    apply:
    - apiVersion: kueue.x-k8s.io/v1beta2
      kind: LocalQueue
      metadata: {name: team}
      spec:
        clusterQueue: team
        stopPolicy: None
