# No GPU holds eight partitions, or two of 3g.40gb and anything else. Four GPUs of a NUMA node have 28 compute slices,
# not 29. Four 1g.10gb on one GPU fit once on each of eight, not nine times.
# expect: all(.pods[]; .message | startswith("0/1 nodes are available: 1 cannot allocate all claims."))
# expect: .notices == []
# expect: .pods | length == 4
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec: {machine: hgx-h100-mig, replicas: 1}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: eight}
spec:
  spec:
    devices:
      requests:
      - name: r0
        exactly:
          deviceClassName: mig.nvidia.com
          count: 8
      constraints: [{matchAttribute: gpu.nvidia.com/parentUUID}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: halves}
spec:
  spec:
    devices:
      requests:
      - name: r0
        exactly:
          deviceClassName: mig.nvidia.com
          count: 1
          selectors: [{cel: {expression: 'device.attributes["gpu.nvidia.com"].profile == "1g.10gb"'}}]
      - name: r1
        exactly:
          deviceClassName: mig.nvidia.com
          count: 2
          selectors: [{cel: {expression: 'device.attributes["gpu.nvidia.com"].profile == "3g.40gb"'}}]
      constraints: [{matchAttribute: gpu.nvidia.com/parentUUID}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: numa}
spec:
  spec:
    devices:
      requests:
      - name: r0
        exactly:
          deviceClassName: mig.nvidia.com
          count: 21
          selectors: [{cel: {expression: 'device.attributes["gpu.nvidia.com"].profile == "1g.10gb"'}}]
      - name: r1
        exactly:
          deviceClassName: mig.nvidia.com
          count: 4
          selectors: [{cel: {expression: 'device.attributes["gpu.nvidia.com"].profile == "2g.20gb"'}}]
      constraints: [{matchAttribute: resource.kubernetes.io/numaNode}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: four}
spec:
  spec:
    devices:
      requests:
      - name: r0
        exactly:
          deviceClassName: mig.nvidia.com
          count: 4
          selectors: [{cel: {expression: 'device.attributes["gpu.nvidia.com"].profile == "1g.10gb"'}}]
      constraints: [{matchAttribute: gpu.nvidia.com/parentUUID}]
---
apiVersion: v1
kind: Pod
metadata: {name: eight}
spec:
  resourceClaims: [{name: c0, resourceClaimTemplateName: eight}]
  containers: [{name: main, image: work}]
---
apiVersion: v1
kind: Pod
metadata: {name: halves}
spec:
  resourceClaims: [{name: c0, resourceClaimTemplateName: halves}]
  containers: [{name: main, image: work}]
---
apiVersion: v1
kind: Pod
metadata: {name: numa}
spec:
  resourceClaims: [{name: c0, resourceClaimTemplateName: numa}]
  containers: [{name: main, image: work}]
---
apiVersion: v1
kind: Pod
metadata: {name: nine}
spec:
  resourceClaims:
  - {name: c0, resourceClaimTemplateName: four}
  - {name: c1, resourceClaimTemplateName: four}
  - {name: c2, resourceClaimTemplateName: four}
  - {name: c3, resourceClaimTemplateName: four}
  - {name: c4, resourceClaimTemplateName: four}
  - {name: c5, resourceClaimTemplateName: four}
  - {name: c6, resourceClaimTemplateName: four}
  - {name: c7, resourceClaimTemplateName: four}
  - {name: c8, resourceClaimTemplateName: four}
  containers: [{name: main, image: work}]
