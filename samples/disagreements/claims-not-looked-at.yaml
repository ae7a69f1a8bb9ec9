# A model needs a GPU of 80 GB. The autoscaler does not look at claims, so it buys the node that fits the pod's CPU
# most snugly, whose GPUs have 24. Try draAware: true.
apiVersion: stowage/v1
kind: Scenario
metadata: {name: claims-not-looked-at}
spec:
  until: 2h
  autoscaler: {draAware: false}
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
metadata: {name: l4}
spec:
  machine: l4-server
  maxReplicas: 4
  pricePerHour: 4.6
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
metadata: {name: large-gpu}
spec:
  spec:
    devices:
      requests:
      - name: gpu
        exactly:
          deviceClassName: gpu.nvidia.com
          selectors:
          - cel: {expression: "device.capacity['gpu.nvidia.com'].memory.compareTo(quantity('70Gi')) >= 0"}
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
      resourceClaims: [{name: gpu, resourceClaimTemplateName: large-gpu}]
      containers:
      - name: main
        image: example.com/work
        resources: {limits: {cpu: 40, memory: 128Gi}, claims: [{name: gpu}]}
