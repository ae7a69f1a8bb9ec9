# 1.37.2 cannot allocate the second claim.
# expect: running("monitor") == 1 and noticed("defect.*1.37.*admin access")
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  kubernetesVersion: "1.37"
---
apiVersion: v1
kind: Namespace
metadata: {name: ops, labels: {resource.kubernetes.io/admin-access: "true"}}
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
metadata: {name: gpu}
spec: {}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: watch, namespace: ops}
spec:
  devices:
    requests: [{name: gpu, exactly: {deviceClassName: gpu, adminAccess: true}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: use, namespace: ops}
spec:
  devices:
    requests: [{name: gpu, exactly: {deviceClassName: gpu}}]
---
apiVersion: v1
kind: Pod
metadata: {name: monitor, namespace: ops}
spec:
  resourceClaims: [{name: watch, resourceClaimName: watch}, {name: use, resourceClaimName: use}]
  containers: [{name: main, image: work}]
