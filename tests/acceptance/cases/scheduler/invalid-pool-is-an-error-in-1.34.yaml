# Two slices of a pool list one name. In 1.34 the search fails with an error when it comes to the pool.
# args: --kubernetes-version 1.34
# expect: pod("user").reason == "SchedulerError"
# expect: pod("user").message | contains("pool n1 is invalid: duplicate device name card-0")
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
apiVersion: v1
kind: Pod
metadata: {name: user}
spec:
  resourceClaims: [{name: c0, resourceClaimTemplateName: one}]
  containers: [{name: main, image: work}]
