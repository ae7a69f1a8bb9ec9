# The second pod exists, but its claim is refused until the first has ended and its claim has gone.
# expect: started("second") | near(600; 15)
# expect: noticed("exceeded quota: cards")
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
  - {name: card-1}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: cards}
spec:
  hard: {card.deviceclass.resource.k8s.io/devices: 1}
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
metadata: {name: first, annotations: {stowage/duration: 10m}}
spec:
  resourceClaims: [{name: c0, resourceClaimTemplateName: one}]
  restartPolicy: Never
  containers: [{name: main, image: work}]
---
apiVersion: v1
kind: Pod
metadata: {name: second}
spec:
  resourceClaims: [{name: c0, resourceClaimTemplateName: one}]
  containers: [{name: main, image: work}]
