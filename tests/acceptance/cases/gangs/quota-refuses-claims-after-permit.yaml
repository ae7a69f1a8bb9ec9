# The claim for an extended resource is made at PreBind, after Permit, so a quota of one device binds one pod of three.
# args: --until 1h
# expect: [.pods[].phase] | sort == ["Pending", "Pending", "Running"]
apiVersion: stowage/v1
kind: Scenario
metadata: {name: c}
spec:
  kubernetesVersion: '1.35'
  featureGates: {GenericWorkload: true, GangScheduling: true, DRAExtendedResource: true}
---
apiVersion: v1
kind: Node
metadata: {name: n1}
status:
  allocatable: {cpu: '64', memory: 512Gi, pods: '110'}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: n1}
spec:
  driver: gpu.nvidia.com
  nodeName: n1
  pool: {name: n1, generation: 1, resourceSliceCount: 1}
  devices:
  - {name: gpu-0}
  - {name: gpu-1}
  - {name: gpu-2}
  - {name: gpu-3}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: gpu}
spec: {extendedResourceName: nvidia.com/gpu}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: q}
spec:
  hard: {gpu.deviceclass.resource.k8s.io/devices: '1'}
---
apiVersion: scheduling.k8s.io/v1alpha1
kind: Workload
metadata: {name: w}
spec:
  podGroups:
  - name: p
    policy:
      gang: {minCount: 3}
---
apiVersion: v1
kind: Pod
metadata: {name: p0}
spec:
  restartPolicy: Never
  containers:
  - name: m
    image: w
    resources:
      limits: {nvidia.com/gpu: 1}
  workloadRef: {name: w, podGroup: p}
---
apiVersion: v1
kind: Pod
metadata: {name: p1}
spec:
  restartPolicy: Never
  containers:
  - name: m
    image: w
    resources:
      limits: {nvidia.com/gpu: 1}
  workloadRef: {name: w, podGroup: p}
---
apiVersion: v1
kind: Pod
metadata: {name: p2}
spec:
  restartPolicy: Never
  containers:
  - name: m
    image: w
    resources:
      limits: {nvidia.com/gpu: 1}
  workloadRef: {name: w, podGroup: p}
