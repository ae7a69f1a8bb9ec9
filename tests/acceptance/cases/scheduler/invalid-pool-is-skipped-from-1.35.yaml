# Two slices of a pool list one name. From 1.35 other pools are still used, and the node is blamed only when they run
# out.
# args: --kubernetes-version 1.35
# expect: devices_of("first") == ["spare-0"]
# expect: pod("second").reason == "Unschedulable"
# expect: pod("second").message | contains("1 invalid resource pools were encountered")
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
metadata: {name: first}
spec:
  driver: card.example
  nodeName: n1
  pool: {name: n1, generation: 1, resourceSliceCount: 2}
  devices:
  - {name: card-0}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: second}
spec:
  driver: card.example
  nodeName: n1
  pool: {name: n1, generation: 1, resourceSliceCount: 2}
  devices:
  - {name: card-0}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: one}
spec:
  spec:
    devices:
      requests:
      - {name: card, exactly: {deviceClassName: card}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: spare}
spec:
  driver: card.example
  nodeName: n1
  pool: {name: spare, generation: 1, resourceSliceCount: 1}
  devices:
  - {name: spare-0}
---
apiVersion: v1
kind: Pod
metadata: {name: first}
spec:
  resourceClaims: [{name: c0, resourceClaimTemplateName: one}]
  containers: [{name: main, image: work}]
---
apiVersion: v1
kind: Pod
metadata: {name: second}
spec:
  resourceClaims: [{name: c0, resourceClaimTemplateName: one}]
  containers: [{name: main, image: work}]
