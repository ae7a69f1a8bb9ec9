# The second group keeps away from the first although the first's rack is fuller. The third has no free rack, and runs
# all the same.
# args: --until 5m
# expect: domains_of("one"; "rack") != domains_of("two"; "rack")
# expect: running("three") == 1
apiVersion: v1
kind: ConfigMap
metadata: {name: volcano-scheduler-configmap, namespace: volcano-system}
data:
  volcano-scheduler.conf: |
    actions: "enqueue, allocate, backfill"
    tiers:
    - plugins:
      - {name: priority}
      - {name: gang}
      - {name: conformance}
    - plugins:
      - {name: predicates}
      - {name: nodeorder}
      - {name: network-topology-aware}
      - {name: group-topology-affinity}
---
apiVersion: v1
kind: Node
metadata: {name: a1, labels: {rack: a}}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: v1
kind: Node
metadata: {name: b1, labels: {rack: b}}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata: {name: a}
spec:
  tier: 1
  tierName: rack
  members:
  - {type: Node, selector: {labelMatch: {matchLabels: {rack: a}}}}
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata: {name: b}
spec:
  tier: 1
  tierName: rack
  members:
  - {type: Node, selector: {labelMatch: {matchLabels: {rack: b}}}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata: {name: one, namespace: ml, labels: {model: chat}}
spec:
  minMember: 1
  networkTopology: {mode: hard, highestTierAllowed: 1}
  topologyAffinity:
    podGroupAntiAffinity:
      preferred: [{podGroupSelector: {matchLabels: {model: chat}}, topologyTierName: rack, weight: 100}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: one, namespace: ml, annotations: {stowage/submit-at: 0m}}
spec:
  replicas: 1
  selector: {matchLabels: {app: one}}
  template:
    metadata: {labels: {app: one}, annotations: {scheduling.k8s.io/group-name: one}}
    spec:
      schedulerName: volcano
      containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata: {name: two, namespace: ml, labels: {model: chat}}
spec:
  minMember: 1
  networkTopology: {mode: hard, highestTierAllowed: 1}
  topologyAffinity:
    podGroupAntiAffinity:
      preferred: [{podGroupSelector: {matchLabels: {model: chat}}, topologyTierName: rack, weight: 100}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: two, namespace: ml, annotations: {stowage/submit-at: 1m}}
spec:
  replicas: 1
  selector: {matchLabels: {app: two}}
  template:
    metadata: {labels: {app: two}, annotations: {scheduling.k8s.io/group-name: two}}
    spec:
      schedulerName: volcano
      containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata: {name: three, namespace: ml, labels: {model: chat}}
spec:
  minMember: 1
  networkTopology: {mode: hard, highestTierAllowed: 1}
  topologyAffinity:
    podGroupAntiAffinity:
      preferred: [{podGroupSelector: {matchLabels: {model: chat}}, topologyTierName: rack, weight: 100}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: three, namespace: ml, annotations: {stowage/submit-at: 2m}}
spec:
  replicas: 1
  selector: {matchLabels: {app: three}}
  template:
    metadata: {labels: {app: three}, annotations: {scheduling.k8s.io/group-name: three}}
    spec:
      schedulerName: volcano
      containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 1}}}]
