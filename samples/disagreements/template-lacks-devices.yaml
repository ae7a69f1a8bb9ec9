# The pool is empty, and its provider cannot tell the autoscaler which devices a node would have. It never grows for a
# claim. Try replicas: 1, which gives the autoscaler a node to copy.
apiVersion: stowage/v1
kind: Scenario
metadata: {name: template-lacks-devices}
spec:
  until: 2h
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
  replicas: 0
  maxReplicas: 4
  templateHasDevices: false
  pricePerHour: 55
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: eight-gpus}
spec:
  spec:
    devices:
      requests:
      - {name: gpu, exactly: {deviceClassName: gpu.nvidia.com, count: 8}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: model}
spec:
  replicas: 2
  selector: {matchLabels: {app: model}}
  template:
    metadata: {labels: {app: model}}
    spec:
      resourceClaims: [{name: gpu, resourceClaimTemplateName: eight-gpus}]
      containers:
      - name: main
        image: example.com/work
        resources: {limits: {cpu: 16}, claims: [{name: gpu}]}
