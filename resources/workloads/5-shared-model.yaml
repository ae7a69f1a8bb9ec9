# Shared model
# 20 GiB of one GPU
apiVersion: apps/v1
kind: Deployment
metadata: {name: shared-model, namespace: default}
spec:
  replicas: 1
  selector: {matchLabels: {app: shared-model}}
  template:
    metadata: {labels: {app: shared-model}}
    spec:
      resourceClaims: [{name: devices, resourceClaimTemplateName: shared-model}]
      containers:
      - name: main
        image: model-server
        resources: {requests: {cpu: 2, memory: 16Gi}, claims: [{name: devices}]}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: shared-model, namespace: default}
spec:
  spec:
    devices:
      requests:
      - name: gpu
        exactly:
          deviceClassName: gpu.nvidia.com
          selectors: [{cel: {expression: device.allowMultipleAllocations}}]
          capacity: {requests: {memory: 20Gi}}
