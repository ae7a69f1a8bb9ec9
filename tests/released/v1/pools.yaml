apiVersion: stowage/v1
kind: NodePool
metadata:
  name: h100
spec:
  machine: hgx-h100
  deviceMode: DevicePlugin
  nodesPerRack: 4
  replicas: 2
  pricePerHour: 31
  reservation:
    nodes: 2
    pricePerHour: 31
---
apiVersion: stowage/v1
kind: NodePool
metadata:
  name: a100
spec:
  machine: hgx-a100-80
  deviceMode: DevicePlugin
  nodesPerRack: 4
  replicas: 3
  pricePerHour: 14.422374
---
apiVersion: stowage/v1
kind: NodePool
metadata:
  name: burst
spec:
  machine: hgx-h100
  deviceMode: DevicePlugin
  nodesPerRack: 4
  minReplicas: 0
  maxReplicas: 2
  pricePerHour: 98
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: planned
spec: {}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: serving
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources:
    - nvidia.com/gpu
    - cpu
    - memory
    flavors:
    - name: planned
      resources:
      - name: nvidia.com/gpu
        nominalQuota: 8
      - name: cpu
        nominalQuota: 1M
      - name: memory
        nominalQuota: 1Pi
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  name: default
  namespace: serving
spec:
  clusterQueue: serving
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: speech
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources:
    - nvidia.com/gpu
    - cpu
    - memory
    flavors:
    - name: planned
      resources:
      - name: nvidia.com/gpu
        nominalQuota: 16
      - name: cpu
        nominalQuota: 1M
      - name: memory
        nominalQuota: 1Pi
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  name: default
  namespace: speech
spec:
  clusterQueue: speech
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: vision
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources:
    - nvidia.com/gpu
    - cpu
    - memory
    flavors:
    - name: planned
      resources:
      - name: nvidia.com/gpu
        nominalQuota: 32
      - name: cpu
        nominalQuota: 1M
      - name: memory
        nominalQuota: 1Pi
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  name: default
  namespace: vision
spec:
  clusterQueue: vision
