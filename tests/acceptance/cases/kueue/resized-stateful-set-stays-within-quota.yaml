# Kueue's webhook refuses this edit. Stowage says so, and queues the group again rather than let it run uncharged.
# args: --until 20m
# expect: running("serve") == 0
# expect: workload("serve") | .waitingOn == "Quota" and (.message | contains("maximum capacity (8)"))
# expect: noticed("Kueue refuses a change")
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
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: serve, labels: {kueue.x-k8s.io/queue-name: team}}
spec:
  replicas: 2
  podManagementPolicy: Parallel
  selector: {matchLabels: {app: serve}}
  template:
    metadata: {labels: {app: serve}}
    spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: story}
spec:
  timeline:
  - at: 5m
    apply:
    - apiVersion: apps/v1
      kind: StatefulSet
      metadata: {name: serve, labels: {kueue.x-k8s.io/queue-name: team}}
      spec:
        replicas: 3
        podManagementPolicy: Parallel
        selector: {matchLabels: {app: serve}}
        template:
          metadata: {labels: {app: serve}}
          spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]}
