# Two shares of 30Gi fit a GPU of 80, so a node holds 16, and 17 pods need two.
# args: --until 1h
# expect: running("serve") == 17 and pool_size("shared") == 2
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  autoscaler: {model: Karpenter, draAware: true}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: shared}
spec:
  machine: hgx-h100-shared
  maxReplicas: 8
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: share}
spec:
  spec:
    devices:
      requests:
      - {name: gpu, exactly: {deviceClassName: gpu.nvidia.com, capacity: {requests: {memory: 30Gi}}}}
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
      resourceClaims: [{name: gpu, resourceClaimTemplateName: share}]
      containers: [{name: main, resources: {limits: {cpu: 1}}}]
