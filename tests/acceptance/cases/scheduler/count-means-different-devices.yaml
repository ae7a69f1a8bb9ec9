# A count of two is two devices, also when one could be shared; two requests may share one. (1.34.3 can give a count
# one device twice.)
# args: --kubernetes-version 1.34
# expect: devices_of("pair") == ["card-0", "card-1"]
# expect: pod("three").message | contains("1 cannot allocate all claims")
# expect: devices_of("twice") == ["card-0", "card-0"]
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
kind: ResourceClaim
metadata: {name: pair}
spec:
  devices:
    requests:
    - {name: card, exactly: {deviceClassName: card, count: 2, capacity: {requests: {memory: 5Gi}}}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: three}
spec:
  devices:
    requests:
    - {name: card, exactly: {deviceClassName: card, count: 3, capacity: {requests: {memory: 5Gi}}}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: twice}
spec:
  devices:
    requests:
    - {name: a, exactly: {deviceClassName: card, capacity: {requests: {memory: 5Gi}}}}
    - {name: b, exactly: {deviceClassName: card, capacity: {requests: {memory: 5Gi}}}}
---
apiVersion: v1
kind: Pod
metadata: {name: pair}
spec:
  resourceClaims: [{name: pair, resourceClaimName: pair}]
  containers: [{name: main, image: work}]
---
apiVersion: v1
kind: Pod
metadata: {name: three}
spec:
  resourceClaims: [{name: three, resourceClaimName: three}]
  containers: [{name: main, image: work}]
---
apiVersion: v1
kind: Pod
metadata: {name: twice}
spec:
  resourceClaims: [{name: twice, resourceClaimName: twice}]
  containers: [{name: main, image: work}]
