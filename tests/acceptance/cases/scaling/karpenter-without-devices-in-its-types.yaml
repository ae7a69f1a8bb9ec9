# expect: pool_size("gpu") == 0 and pending("serve") == 1 and [.disagreements[].type] == ["TemplateLacksDevices"]
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  autoscaler: {model: Karpenter, draAware: true}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  machine: hgx-h100
  maxReplicas: 8
  templateHasDevices: false
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: one}
spec:
  spec:
    devices:
      requests:
      - {name: gpu, exactly: {deviceClassName: gpu.nvidia.com}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: serve}
spec:
  replicas: 1
  selector: {matchLabels: {app: serve}}
  template:
    metadata: {labels: {app: serve}}
    spec:
      resourceClaims: [{name: gpu, resourceClaimTemplateName: one}]
      containers: [{name: main, resources: {limits: {cpu: 1}}}]
