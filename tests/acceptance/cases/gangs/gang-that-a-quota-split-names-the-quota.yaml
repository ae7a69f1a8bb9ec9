# The quota refuses two claims at PreBind, after the gang was placed whole.
# args: --until 1h
# expect: running("p0") == 1
# ask: explain pod/p2 => .summary | test("the quota q")
apiVersion: stowage/v1
kind: Scenario
metadata: {name: c}
spec:
  kubernetesVersion: '1.37'
  featureGates: {GenericWorkload: true}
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
apiVersion: scheduling.k8s.io/v1beta1
kind: PodGroup
metadata: {name: g}
spec:
  schedulingPolicy:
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
  schedulingGroup: {podGroupName: g}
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
  schedulingGroup: {podGroupName: g}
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
  schedulingGroup: {podGroupName: g}
