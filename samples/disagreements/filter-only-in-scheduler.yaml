# The pod's scheduler profile keeps it off the pool called shared. The autoscaler does not run that profile, sees room
# there, and buys nothing. Try giving the pod the same rule: nodeSelector: {stowage/pool: dedicated}.
apiVersion: stowage/v1
kind: Scenario
metadata: {name: filter-only-in-scheduler}
spec:
  until: 2h
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: shared}
spec:
  machine: hgx-h100
  deviceMode: DevicePlugin
  replicas: 1
  pricePerHour: 55
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: dedicated}
spec:
  machine: hgx-h100
  deviceMode: DevicePlugin
  maxReplicas: 4
  pricePerHour: 55
---
apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
profiles:
- schedulerName: default-scheduler
- schedulerName: dedicated-only
  pluginConfig:
  - name: NodeAffinity
    args:
      addedAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
          - matchExpressions: [{key: stowage/pool, operator: In, values: [dedicated]}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: model}
spec:
  replicas: 1
  selector: {matchLabels: {app: model}}
  template:
    metadata: {labels: {app: model}}
    spec:
      schedulerName: dedicated-only
      nodeSelector: {}
      containers:
      - name: main
        image: example.com/work
        resources: {limits: {nvidia.com/gpu: 8}}
