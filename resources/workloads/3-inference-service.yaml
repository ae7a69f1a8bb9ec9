# Inference service
# 4 replicas × 1 GPU + its NIC
apiVersion: apps/v1
kind: Deployment
metadata: {name: inference, namespace: default}
spec:
  replicas: 4
  selector: {matchLabels: {app: inference}}
  template:
    metadata: {labels: {app: inference}}
    spec:
      resourceClaims: [{name: devices, resourceClaimTemplateName: inference}]
      containers:
      - name: main
        image: model-server
        resources: {requests: {cpu: 8, memory: 64Gi}, claims: [{name: devices}]}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: inference, namespace: default}
spec:
  spec:
    devices:
      requests:
      - {name: gpu, exactly: {deviceClassName: gpu.nvidia.com, count: 1}}
      - {name: nic, exactly: {deviceClassName: dra.net, count: 1}}
      constraints: [{matchAttribute: resource.kubernetes.io/pcieRoot}]
