# The agent holds one GPU of each node, so a pod of eight buys nothing.
# args: --until 1h
# expect: pool_size("gpu") == 1 and pending("serve") == 1 and [.disagreements[].type] == ["DaemonSetsTakeTheRoom"]
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  machine: hgx-h100
  replicas: 1
  maxReplicas: 4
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
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: eight}
spec:
  spec:
    devices:
      requests:
      - {name: gpu, exactly: {deviceClassName: gpu.nvidia.com, count: 8}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      resourceClaims: [{name: gpu, resourceClaimTemplateName: one}]
      containers: [{name: main, resources: {limits: {cpu: 1}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: serve, annotations: {stowage/submit-at: 1m}}
spec:
  replicas: 1
  selector: {matchLabels: {app: serve}}
  template:
    metadata: {labels: {app: serve}}
    spec:
      resourceClaims: [{name: gpu, resourceClaimTemplateName: eight}]
      containers: [{name: main, resources: {limits: {cpu: 1}}}]
