# A running pod has devices though the input holds no claim for it, so it is given one, with a notice, before a waiting
# pod can take it. The template of another is missing too, which also gets a notice.
# expect: devices_of("placed") == ["card-0"] and noticed("no allocation")
# expect: pod("waiting").message | contains("1 cannot allocate all claims")
# expect: running("orphan") == 1 and noticed("ResourceClaimTemplate gone does not exist")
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
metadata: {name: one}
spec:
  spec:
    devices:
      requests:
      - {name: card, exactly: {deviceClassName: card}}
---
apiVersion: v1
kind: Pod
metadata: {name: waiting}
spec:
  resourceClaims: [{name: c0, resourceClaimTemplateName: one}]
  containers: [{name: main, image: work}]
---
apiVersion: v1
kind: Pod
metadata:
  name: placed
  creationTimestamp: '2026-05-01T10:00:00Z'
spec:
  nodeName: n1
  resourceClaims: [{name: c0, resourceClaimTemplateName: one}]
  containers: [{name: main, image: work}]
status: {phase: Running, resourceClaimStatuses: [{name: c0, resourceClaimName: placed-c0-x7k2p}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: orphan
  creationTimestamp: '2026-05-01T10:00:00Z'
spec:
  nodeName: n1
  resourceClaims: [{name: c0, resourceClaimTemplateName: gone}]
  containers: [{name: main, image: work}]
status: {phase: Running}
