# The pod and its claim are the same two GPUs, whatever the request is called, so a quota of four has room for a third.
# expect: running("a") == 1 and running("web") == 1
apiVersion: v1
kind: Node
metadata: {name: n1, creationTimestamp: '2026-12-01T00:00:00Z'}
status:
  allocatable: {cpu: '64', memory: 512Gi, pods: '110'}
  nodeInfo: {kubeletVersion: v1.37.2}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: n1, creationTimestamp: '2026-12-01T00:00:00Z'}
spec:
  driver: gpu.nvidia.com
  nodeName: n1
  pool: {name: n1, generation: 1, resourceSliceCount: 1}
  devices:
  - {name: gpu-0}
  - {name: gpu-1}
  - {name: gpu-2}
  - {name: gpu-3}
  - {name: gpu-4}
  - {name: gpu-5}
  - {name: gpu-6}
  - {name: gpu-7}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: gpu.nvidia.com, creationTimestamp: '2026-12-01T00:00:00Z'}
spec: {extendedResourceName: nvidia.com/gpu}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: q, creationTimestamp: '2026-12-01T00:00:00Z', namespace: default}
spec:
  hard: {requests.nvidia.com/gpu: '4'}
---
apiVersion: v1
kind: Pod
metadata: {name: a, creationTimestamp: '2026-12-01T00:00:00Z', namespace: default}
spec:
  restartPolicy: Never
  containers:
  - name: m
    image: w
    resources:
      limits: {nvidia.com/gpu: 2}
  nodeName: n1
status:
  phase: Running
  extendedResourceClaimStatus:
    resourceClaimName: a-extended-resources-abcde
    requestMappings:
    - {containerName: m, resourceName: nvidia.com/gpu, requestName: redacted-0}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: a-extended-resources-abcde, creationTimestamp: '2026-12-01T00:00:00Z', namespace: default}
status:
  allocation:
    devices:
      results:
      - {request: redacted-0, driver: gpu.nvidia.com, pool: n1, device: gpu-0}
      - {request: redacted-0, driver: gpu.nvidia.com, pool: n1, device: gpu-1}
  reservedFor:
  - {resource: pods, name: a, uid: x}
spec:
  devices:
    requests:
    - name: redacted-0
      exactly: {deviceClassName: gpu.nvidia.com, count: 2}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, creationTimestamp: '2026-12-01T00:00:00Z', namespace: default}
spec:
  replicas: 1
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - name: m
        image: w
        resources:
          limits: {nvidia.com/gpu: 1}
