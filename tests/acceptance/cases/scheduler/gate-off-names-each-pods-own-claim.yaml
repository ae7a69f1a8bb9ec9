# With DRAPrioritizedList off, a claim with alternatives is turned down by name, and each pod is told of its own.
# args: --kubernetes-version 1.34 --feature-gates DRAPrioritizedList=false
# expect: all(.pods[]; . as $pod | .message | contains("claim default/\($pod.name)-") and contains("has subrequests"))
# expect: pending("web") == 2
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 8, memory: 32Gi, pods: 110}}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: card}
spec: {selectors: [{cel: {expression: device.driver == "card.example"}}]}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: cards}
spec:
  driver: card.example
  nodeName: n1
  pool: {name: n1, generation: 1, resourceSliceCount: 1}
  devices:
  - {name: card-0}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: either}
spec:
  spec:
    devices:
      requests:
      - {name: card, firstAvailable: [{name: any, deviceClassName: card}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      resourceClaims: [{name: c0, resourceClaimTemplateName: either}]
      containers: [{name: main, image: work}]
