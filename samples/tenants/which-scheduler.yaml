# Three days of three teams on 64 GPUs, written for Kueue. Compare > Compare Schedulers runs the same work and the same
# shares under kube-scheduler, Volcano and KAI too.
apiVersion: stowage/v1
kind: Scenario
metadata: {name: which-scheduler}
spec: {until: 4d}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec: {machine: hgx-h100, deviceMode: DevicePlugin, replicas: 8, nodesPerRack: 4, pricePerHour: 55}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: h100}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: research}
spec:
  cohortName: lab
  namespaceSelector: {}
  preemption: {reclaimWithinCohort: Any}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors: [{name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 32}]}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team, namespace: research}
spec: {clusterQueue: research}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: vision}
spec:
  cohortName: lab
  namespaceSelector: {}
  preemption: {reclaimWithinCohort: Any}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors: [{name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 16}]}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team, namespace: vision}
spec: {clusterQueue: vision}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: speech}
spec:
  cohortName: lab
  namespaceSelector: {}
  preemption: {reclaimWithinCohort: Any}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors: [{name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 16}]}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team, namespace: speech}
spec: {clusterQueue: speech}
---
# Research trains on whole servers. Vision's sweeps would fill the cluster if they were let.
apiVersion: stowage/v1
kind: Demand
metadata: {name: lab}
spec:
  period: 3d
  arrivals: {peakHour: 14, night: 0.3}
  jobs:
  - {name: train, tenants: {research: 1}, queue: team, perDay: 8, pods: 2, gpus: 8, medianDuration: 3h, p95Duration: 6h,
     checkpointInterval: 30m}
  - {name: sweep, tenants: {vision: 1}, queue: team, perDay: 160, gpus: 2, medianDuration: 2h, p95Duration: 5h,
     checkpointInterval: 30m}
  - {name: tune, tenants: {speech: 1}, queue: team, perDay: 24, gpus: 4, medianDuration: 2h, p95Duration: 4h,
     checkpointInterval: 30m}
