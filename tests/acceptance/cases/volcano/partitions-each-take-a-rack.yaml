# Each partition of two must stay in one rack, though the job as a whole need not. Rack a has a node to spare that no
# partition can use.
# args: --until 5m
# expect: running("train") == 4 and pending("train") == 2
# expect: in_phase("train"; "Running") | group_by(.labels["volcano.sh/partition-id"]) | map(map(.node[0:1]) | unique) | sort == [["a"], ["b"]]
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
metadata: {name: a3, labels: {rack: a}}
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
metadata: {name: c1, labels: {rack: c}}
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
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata: {name: c}
spec:
  tier: 1
  tierName: rack
  members:
  - {type: Node, selector: {labelMatch: {matchLabels: {rack: c}}}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: train, namespace: ml}
spec:
  tasks:
  - name: worker
    replicas: 6
    partitionPolicy: {totalPartitions: 3, partitionSize: 2, minPartitions: 2, networkTopology: {mode: hard, highestTierAllowed: 1}}
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 8}, limits: {nvidia.com/gpu: 8}}}]
