# HyperNodes are discovered from the rack and block labels: racks of four servers, two to a block. One gang must fit in
# a rack, one takes the closest servers that it can, and one is split into partitions of a rack each. The last needs two
# servers of one rack, and waits although two are free.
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
      - {name: binpack}
      - {name: network-topology-aware}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: volcano-controller-configmap, namespace: volcano-system}
data:
  volcano-controller.conf: |
    networkTopologyDiscovery:
    - source: label
      enabled: true
      config:
        networkTopologyTypes:
          fabric: [{nodeLabel: stowage/block}, {nodeLabel: stowage/rack}, {nodeLabel: kubernetes.io/hostname}]
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec: {machine: hgx-h100, deviceMode: DevicePlugin, replicas: 16, pricePerHour: 55, nodesPerRack: 4, racksPerBlock: 2}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: one-rack, namespace: ml, annotations: {stowage/duration: 2h}}
spec:
  networkTopology: {mode: hard, highestTierAllowed: 1}
  tasks:
  - name: worker
    replicas: 3
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 8}, limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: close-together, namespace: ml, annotations: {stowage/submit-at: 5m, stowage/duration: 3h}}
spec:
  networkTopology: {mode: soft}
  tasks:
  - name: worker
    replicas: 5
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 8}, limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: partitioned, namespace: ml, annotations: {stowage/submit-at: 10m, stowage/duration: 3h}}
spec:
  tasks:
  - name: worker
    replicas: 6
    partitionPolicy: {totalPartitions: 2, partitionSize: 3, networkTopology: {mode: hard, highestTierAllowed: 1}}
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 8}, limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: pair, namespace: ml, annotations: {stowage/submit-at: 15m, stowage/duration: 1h}}
spec:
  networkTopology: {mode: hard, highestTierAllowed: 1}
  tasks:
  - name: worker
    replicas: 2
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 8}, limits: {nvidia.com/gpu: 8}}}]
