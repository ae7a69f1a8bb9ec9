# 1.37.2 gives the whole device to the second pod, though the first still has a share.
# expect: running("sharer") == 1 and pending("whole") == 1 and noticed("defect.*1.37.*no longer shared")
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  kubernetesVersion: "1.37"
  timeline:
  - at: 1m
    apply:
    - apiVersion: resource.k8s.io/v1
      kind: ResourceSlice
      metadata: {name: n1}
      spec:
        driver: gpu.example.com
        nodeName: n1
        pool: {name: n1, generation: 2, resourceSliceCount: 1}
        devices: [{name: gpu-0}]
---
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: n1}
spec:
  driver: gpu.example.com
  nodeName: n1
  pool: {name: n1, generation: 1, resourceSliceCount: 1}
  devices: [{name: gpu-0, allowMultipleAllocations: true}]
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: gpu}
spec: {}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: first}
spec:
  devices:
    requests: [{name: gpu, exactly: {deviceClassName: gpu}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: second}
spec:
  devices:
    requests: [{name: gpu, exactly: {deviceClassName: gpu}}]
---
apiVersion: v1
kind: Pod
metadata: {name: sharer}
spec:
  resourceClaims: [{name: first, resourceClaimName: first}]
  containers: [{name: main, image: work}]
---
apiVersion: v1
kind: Pod
metadata: {name: whole, annotations: {stowage/submit-at: 2m}}
spec:
  resourceClaims: [{name: second, resourceClaimName: second}]
  containers: [{name: main, image: work}]
