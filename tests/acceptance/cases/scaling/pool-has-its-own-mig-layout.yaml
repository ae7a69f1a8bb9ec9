# Eight GPUs of two 3g.40gb each. When the layout is changed the old partitions go, so the whole GPUs can be counted.
# expect: running("serve") == 16 and pending("serve") == 1 and .summary.gpus == 16 and running("whole") == 1
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  autoscaler: {model: None}
  timeline:
  - at: 1m
    apply: [{apiVersion: stowage/v1, kind: NodePool, metadata: {name: edited}, spec: {machine: hgx-h100, replicas: 1}}]
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: mig}
spec:
  machine: hgx-h100
  deviceMode: DevicePlugin
  migLayout: [3g.40gb, 3g.40gb]
  replicas: 1
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: edited}
spec:
  machine: hgx-h100
  migLayout: Dynamic
  replicas: 1
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: serve}
spec:
  replicas: 17
  selector: {matchLabels: {app: serve}}
  template:
    metadata: {labels: {app: serve}}
    spec:
      containers: [{name: main, resources: {limits: {nvidia.com/mig-3g.40gb: 1}}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: all}
spec:
  spec:
    devices:
      requests:
      - {name: gpu, exactly: {deviceClassName: gpu.nvidia.com, count: 8}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: whole, annotations: {stowage/submit-at: 2m}}
spec:
  replicas: 1
  selector: {matchLabels: {app: whole}}
  template:
    metadata: {labels: {app: whole}}
    spec:
      resourceClaims: [{name: gpu, resourceClaimTemplateName: all}]
      containers: [{name: main, resources: {limits: {cpu: 1}}}]
