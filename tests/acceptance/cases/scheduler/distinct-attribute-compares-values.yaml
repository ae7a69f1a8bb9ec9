# distinctAttribute passes over a device whose value is taken, and one that lacks the attribute. (1.34.3 only compares
# the devices.)
# args: --kubernetes-version 1.34
# expect: devices_of("first") == ["card-0", "card-3"]
# expect: pod("second").message | contains("1 cannot allocate all claims")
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
  - {name: card-0, attributes: {bus: {int: 0}}}
  - {name: card-1, attributes: {bus: {int: 0}}}
  - {name: card-2}
  - {name: card-3, attributes: {bus: {int: 1}}}
  - {name: card-4, attributes: {bus: {int: 0}}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: apart}
spec:
  spec:
    devices:
      requests:
      - {name: card, exactly: {deviceClassName: card, count: 2}}
      constraints: [{distinctAttribute: card.example/bus}]
---
apiVersion: v1
kind: Pod
metadata: {name: first}
spec:
  resourceClaims: [{name: c0, resourceClaimTemplateName: apart}]
  containers: [{name: main, image: work}]
---
apiVersion: v1
kind: Pod
metadata: {name: second}
spec:
  resourceClaims: [{name: c0, resourceClaimTemplateName: apart}]
  containers: [{name: main, image: work}]
