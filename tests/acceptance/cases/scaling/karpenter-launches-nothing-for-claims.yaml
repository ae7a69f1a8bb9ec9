# As it is installed, Karpenter launches nothing for pods with claims.
# args: --until 1h
# expect: pending("serve") == 17 and pool_size("mig") == 0
# expect: [.disagreements[].type] == ["ClaimsPassedOver"]
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  autoscaler: {model: Karpenter}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: mig}
spec:
  machine: hgx-h100
  migLayout: Dynamic
  maxReplicas: 8
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: partition}
spec:
  spec:
    devices:
      requests:
      - name: gpu
        exactly:
          deviceClassName: mig.nvidia.com
          selectors: [{cel: {expression: "device.attributes['gpu.nvidia.com'].profile == '3g.40gb'"}}]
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
      resourceClaims: [{name: gpu, resourceClaimTemplateName: partition}]
      containers: [{name: main, resources: {limits: {cpu: 1}}}]
