# A monitor is given every device, the one in use too, and leaves the free one to the next pod. The API server refuses
# such a claim in a namespace that lacks the label.
# expect: devices_of("monitor") == ["card-0", "card-1"]
# expect: devices_of("before") == ["card-0"] and devices_of("after") == ["card-1"]
# expect: pending("intruder") == 1 and noticed("admin-access")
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
kind: Namespace
metadata: {name: ops, labels: {resource.kubernetes.io/admin-access: 'true'}}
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
kind: ResourceClaimTemplate
metadata: {name: watch, namespace: ops}
spec:
  spec:
    devices:
      requests:
      - {name: cards, exactly: {deviceClassName: card, allocationMode: All, adminAccess: true}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: watch}
spec:
  spec:
    devices:
      requests:
      - {name: cards, exactly: {deviceClassName: card, allocationMode: All, adminAccess: true}}
---
apiVersion: v1
kind: Pod
metadata: {name: before}
spec:
  resourceClaims: [{name: c0, resourceClaimTemplateName: one}]
  containers: [{name: main, image: work}]
---
apiVersion: v1
kind: Pod
metadata: {name: monitor, namespace: ops, annotations: {stowage/submit-at: 1m}}
spec:
  resourceClaims: [{name: c0, resourceClaimTemplateName: watch}]
  containers: [{name: main, image: work}]
---
apiVersion: v1
kind: Pod
metadata: {name: intruder, annotations: {stowage/submit-at: 1m}}
spec:
  resourceClaims: [{name: c0, resourceClaimTemplateName: watch}]
  containers: [{name: main, image: work}]
---
apiVersion: v1
kind: Pod
metadata: {name: after, annotations: {stowage/submit-at: 2m}}
spec:
  resourceClaims: [{name: c0, resourceClaimTemplateName: one}]
  containers: [{name: main, image: work}]
