# 1.37.2 leaves the pod Pending until its scheduler restarts.
# expect: running("train") == 1 and noticed("defect.*1.37.*older class")
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  kubernetesVersion: "1.37"
  timeline:
  - {at: 2m, delete: {kind: DeviceClass, name: newer}}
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
  devices: [{name: gpu-0}]
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: older}
spec: {extendedResourceName: nvidia.com/gpu}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: newer, annotations: {stowage/submit-at: 1m}}
spec: {extendedResourceName: nvidia.com/gpu}
---
apiVersion: v1
kind: Pod
metadata: {name: train, annotations: {stowage/submit-at: 3m}}
spec:
  containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]
