# Capacity is that of the device being tried. (1.34.3 also checks the slice's first device, so a full card-0 hides
# card-1.)
# args: --kubernetes-version 1.34
# expect: devices_of("first") == ["card-0"] and devices_of("second") == ["card-1"]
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
  - {name: card-0, allowMultipleAllocations: true, capacity: {memory: {value: 40Gi}}}
  - {name: card-1, allowMultipleAllocations: true, capacity: {memory: {value: 40Gi}}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: most}
spec:
  spec:
    devices:
      requests:
      - {name: card, exactly: {deviceClassName: card, capacity: {requests: {memory: 40Gi}}}}
---
apiVersion: v1
kind: Pod
metadata: {name: first}
spec:
  resourceClaims: [{name: c0, resourceClaimTemplateName: most}]
  containers: [{name: main, image: work}]
---
apiVersion: v1
kind: Pod
metadata: {name: second}
spec:
  resourceClaims: [{name: c0, resourceClaimTemplateName: most}]
  containers: [{name: main, image: work}]
