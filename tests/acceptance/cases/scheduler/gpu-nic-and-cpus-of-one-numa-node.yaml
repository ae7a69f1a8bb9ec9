# Each NUMA node has four GPUs and at most 56 CPUs. The second pod finds GPUs on the first but too few CPUs, so all
# three of its requests move to the second. Then four GPUs are free, but no three together.
# expect: [pod("first").devices[] | select(.request == "gpu").device] == ["gpu-0", "gpu-1"]
# expect: [pod("second").devices[] | select(.request == "gpu").device] == ["gpu-4", "gpu-5"]
# expect: pod("wide").message | contains("1 cannot allocate all claims")
# expect: [pod("light").devices[] | select(.request == "gpu").device] == ["gpu-2"]
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec: {machine: hgx-h100-numa, replicas: 1}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: heavy}
spec:
  spec:
    devices:
      requests:
      - {name: gpu, exactly: {deviceClassName: gpu.nvidia.com, count: 2}}
      - {name: nic, exactly: {deviceClassName: dra.net}}
      - {name: cpu, exactly: {deviceClassName: dra.cpu, capacity: {requests: {dra.cpu/cpu: 40, dra.cpu/memory: 64Gi}}}}
      constraints: [{matchAttribute: resource.kubernetes.io/numaNode}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: wide}
spec:
  spec:
    devices:
      requests:
      - {name: gpu, exactly: {deviceClassName: gpu.nvidia.com, count: 3}}
      - {name: nic, exactly: {deviceClassName: dra.net}}
      - {name: cpu, exactly: {deviceClassName: dra.cpu, capacity: {requests: {dra.cpu/cpu: 1, dra.cpu/memory: 64Gi}}}}
      constraints: [{matchAttribute: resource.kubernetes.io/numaNode}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: light}
spec:
  spec:
    devices:
      requests:
      - {name: gpu, exactly: {deviceClassName: gpu.nvidia.com, count: 1}}
      - {name: nic, exactly: {deviceClassName: dra.net}}
      - {name: cpu, exactly: {deviceClassName: dra.cpu, capacity: {requests: {dra.cpu/cpu: 4, dra.cpu/memory: 64Gi}}}}
      constraints: [{matchAttribute: resource.kubernetes.io/numaNode}]
---
apiVersion: v1
kind: Pod
metadata: {name: first}
spec:
  resourceClaims: [{name: c0, resourceClaimTemplateName: heavy}]
  containers: [{name: main, image: work}]
---
apiVersion: v1
kind: Pod
metadata: {name: second}
spec:
  resourceClaims: [{name: c0, resourceClaimTemplateName: heavy}]
  containers: [{name: main, image: work}]
---
apiVersion: v1
kind: Pod
metadata: {name: wide}
spec:
  resourceClaims: [{name: c0, resourceClaimTemplateName: wide}]
  containers: [{name: main, image: work}]
---
apiVersion: v1
kind: Pod
metadata: {name: light}
spec:
  resourceClaims: [{name: c0, resourceClaimTemplateName: light}]
  containers: [{name: main, image: work}]
