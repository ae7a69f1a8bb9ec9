# Karpenter, as it is installed, launches nothing for a pod that has a claim. Try draAware: true, which stands for its
# flag --ignore-dra-requests=false.
apiVersion: stowage/v1
kind: Scenario
metadata: {name: claims-passed-over}
spec:
  until: 2h
  autoscaler: {model: Karpenter, draAware: false}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: system}
spec:
  machine: cpu-server
  replicas: 1
  pricePerHour: 1.6
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec:
  machine: hgx-h100
  maxReplicas: 4
  pricePerHour: 55
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: one-gpu}
spec:
  spec:
    devices:
      requests:
      - name: gpu
        exactly:
          deviceClassName: gpu.nvidia.com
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
      resourceClaims: [{name: gpu, resourceClaimTemplateName: one-gpu}]
      containers:
      - name: main
        image: example.com/work
        resources: {limits: {cpu: 40, memory: 128Gi}, claims: [{name: gpu}]}
