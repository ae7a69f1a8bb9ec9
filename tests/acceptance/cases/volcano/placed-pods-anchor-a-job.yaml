# The job takes the rack that it fills. When a node there is drained its replacement waits, beside an empty rack.
# args: --until 10m
# expect: domains_of("train"; "rack") == ["a"] and running("train") == 1
# expect: in_phase("train"; "Pending")[0].message == "In hyperNode a: 0/2 nodes are unavailable: 1 Insufficient nvidia.com/gpu, 1 node(s) were unschedulable."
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
---
apiVersion: v1
kind: Node
metadata: {name: a1, labels: {rack: a}}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: v1
kind: Node
metadata: {name: a2, labels: {rack: a}}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: v1
kind: Node
metadata: {name: b1, labels: {rack: b}}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: v1
kind: Node
metadata: {name: b2, labels: {rack: b}}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: v1
kind: Node
metadata: {name: b3, labels: {rack: b}}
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
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: train, namespace: ml}
spec:
  networkTopology: {mode: hard, highestTierAllowed: 1}
  tasks:
  - name: worker
    replicas: 2
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 8}, limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: changes}
spec:
  timeline:
  - {at: 2m, drain: a1}
