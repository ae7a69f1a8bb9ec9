# Notebook
# A MIG partition, 1g.10gb
apiVersion: apps/v1
kind: Deployment
metadata: {name: notebook, namespace: default}
spec:
  replicas: 1
  selector: {matchLabels: {app: notebook}}
  template:
    metadata: {labels: {app: notebook}}
    spec:
      resourceClaims: [{name: devices, resourceClaimTemplateName: notebook}]
      containers:
      - name: main
        image: jupyter
        resources: {requests: {cpu: 2, memory: 16Gi}, claims: [{name: devices}]}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: notebook, namespace: default}
spec:
  spec:
    devices:
      requests:
      - name: gpu
        exactly:
          deviceClassName: mig.nvidia.com
          selectors: [{cel: {expression: 'device.attributes["gpu.nvidia.com"].profile == "1g.10gb"'}}]
