# Pods that share a claim go where its device is. The third has no room there, and the claim is not taken from its
# users. Once they have ended it is deallocated, and the third has it on the only node that is large enough.
# expect: pod("first").node == "small" and pod("second").node == "small"
# expect: pod("third").node == "large" and (started("third") | near(600; 15))
# expect: any(.events[]; .name == "third" and (.message | contains("1 Insufficient cpu, 1 resourceclaim not available on the node")))
apiVersion: v1
kind: Node
metadata: {name: small, labels: {size: small}}
status: {allocatable: {cpu: 4, memory: 32Gi, pods: 110}}
---
apiVersion: v1
kind: Node
metadata: {name: large}
status: {allocatable: {cpu: 8, memory: 32Gi, pods: 110}}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: card}
spec: {selectors: [{cel: {expression: device.driver == "card.example"}}]}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: small}
spec:
  driver: card.example
  nodeName: small
  pool: {name: small, generation: 1, resourceSliceCount: 1}
  devices:
  - {name: card-0}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: large}
spec:
  driver: card.example
  nodeName: large
  pool: {name: large, generation: 1, resourceSliceCount: 1}
  devices:
  - {name: card-0}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: common}
spec:
  devices:
    requests:
    - {name: card, exactly: {deviceClassName: card}}
---
apiVersion: v1
kind: Pod
metadata: {name: first, annotations: {stowage/duration: 5m}}
spec:
  resourceClaims: [{name: common, resourceClaimName: common}]
  nodeSelector: {size: small}
  restartPolicy: Never
  containers: [{name: main, image: work}]
---
apiVersion: v1
kind: Pod
metadata: {name: second, annotations: {stowage/duration: 10m}}
spec:
  resourceClaims: [{name: common, resourceClaimName: common}]
  restartPolicy: Never
  containers: [{name: main, image: work, resources: {requests: {cpu: 1}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: third}
spec:
  resourceClaims: [{name: common, resourceClaimName: common}]
  containers: [{name: main, image: work, resources: {requests: {cpu: 6}}}]
