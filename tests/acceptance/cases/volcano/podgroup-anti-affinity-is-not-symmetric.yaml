# Only the incoming group's own terms count, so one that has none may join a group that avoids it.
# args: --until 5m
# expect: running("shy") == 1 and running("bold") == 1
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
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata: {name: a}
spec:
  tier: 1
  tierName: rack
  members:
  - {type: Node, selector: {labelMatch: {matchLabels: {rack: a}}}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata: {name: shy, namespace: ml, labels: {model: chat}}
spec:
  minMember: 1
  topologyAffinity:
    podGroupAntiAffinity:
      required: [{podGroupSelector: {matchLabels: {model: chat}}, topologyTierName: rack}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: shy, namespace: ml}
spec:
  replicas: 1
  selector: {matchLabels: {app: shy}}
  template:
    metadata: {labels: {app: shy}, annotations: {scheduling.k8s.io/group-name: shy}}
    spec:
      schedulerName: volcano
      containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata: {name: bold, namespace: ml, labels: {model: chat}}
spec:
  minMember: 1
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: bold, namespace: ml, annotations: {stowage/submit-at: 1m}}
spec:
  replicas: 1
  selector: {matchLabels: {app: bold}}
  template:
    metadata: {labels: {app: bold}, annotations: {scheduling.k8s.io/group-name: bold}}
    spec:
      schedulerName: volcano
      containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 1}}}]
