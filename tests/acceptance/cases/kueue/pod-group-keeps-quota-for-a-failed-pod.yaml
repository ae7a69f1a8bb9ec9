# A group gives back the quota of a pod that succeeds, but keeps that of one that fails for its replacement.
# args: --until 20m
# expect: started("small") | near(300; 5)
# expect: started("again") | near(900; 5)
# expect: workload("next") | .waitingOn == "Quota" and (.message | contains("2 more needed"))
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
    - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 6}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec: {clusterQueue: team}
---
apiVersion: v1
kind: Pod
metadata: {name: one, labels: {kueue.x-k8s.io/queue-name: team, kueue.x-k8s.io/pod-group-name: group}, annotations: {stowage/duration: 5m, kueue.x-k8s.io/pod-group-total-count: "3"}}
spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 2}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: two, labels: {kueue.x-k8s.io/queue-name: team, kueue.x-k8s.io/pod-group-name: group}, annotations: {kueue.x-k8s.io/pod-group-total-count: "3"}}
spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 2}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: three, labels: {kueue.x-k8s.io/queue-name: team, kueue.x-k8s.io/pod-group-name: group}, annotations: {kueue.x-k8s.io/pod-group-total-count: "3"}}
spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 2}}}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: small, labels: {kueue.x-k8s.io/queue-name: team}, annotations: {stowage/submit-at: 1m}}
spec:
  parallelism: 1
  completions: 1
  template:
    spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 2}}}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: next, labels: {kueue.x-k8s.io/queue-name: team}, annotations: {stowage/submit-at: 2m}}
spec:
  parallelism: 1
  completions: 1
  template:
    spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 2}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: again, labels: {kueue.x-k8s.io/queue-name: team, kueue.x-k8s.io/pod-group-name: group}, annotations: {stowage/submit-at: 15m, kueue.x-k8s.io/pod-group-total-count: "3"}}
spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 2}}}]}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: story}
spec:
  timeline:
  - {at: 10m, delete: {kind: Pod, name: two}}
