# A gated pod follows a change to its queue label. One that is applied again unchanged stays gated.
# args: --until 30m
# expect: started("moved") | near(300; 5)
# expect: [.events[] | select(.name == "moved" and .type == "WorkloadAdmitted") | .time] == [300]
# expect: pending("same") == 1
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
    - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 4}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec:
  clusterQueue: team
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: spare}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: spare}
spec:
  clusterQueue: spare
---
apiVersion: v1
kind: Pod
metadata: {name: moved, labels: {kueue.x-k8s.io/queue-name: team}}
spec:
  restartPolicy: Never
  containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: same, labels: {kueue.x-k8s.io/queue-name: team}}
spec:
  restartPolicy: Never
  containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: story}
spec:
  timeline:
  - at: 5m
    apply:
    - apiVersion: v1
      kind: Pod
      metadata: {name: moved, labels: {kueue.x-k8s.io/queue-name: spare}}
      spec:
        restartPolicy: Never
        containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]
    - apiVersion: v1
      kind: Pod
      metadata: {name: same, labels: {kueue.x-k8s.io/queue-name: team}}
      spec:
        restartPolicy: Never
        containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]
