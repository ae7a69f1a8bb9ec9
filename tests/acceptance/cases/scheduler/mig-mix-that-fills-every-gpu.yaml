# All 56 compute slices are asked for, the small partitions first. Taken greedily they would leave no slice 0 for the
# 4g.40gb, so the only answer has one of each profile on each GPU.
# expect: devices_of("full") | map(.[0:5]) | group_by(.) | map(length) == [3, 3, 3, 3, 3, 3, 3, 3]
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec: {machine: hgx-h100-mig, replicas: 1}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: full}
spec:
  spec:
    devices:
      requests:
      - name: r0
        exactly:
          deviceClassName: mig.nvidia.com
          count: 8
          selectors: [{cel: {expression: 'device.attributes["gpu.nvidia.com"].profile == "1g.10gb"'}}]
      - name: r1
        exactly:
          deviceClassName: mig.nvidia.com
          count: 8
          selectors: [{cel: {expression: 'device.attributes["gpu.nvidia.com"].profile == "2g.20gb"'}}]
      - name: r2
        exactly:
          deviceClassName: mig.nvidia.com
          count: 8
          selectors: [{cel: {expression: 'device.attributes["gpu.nvidia.com"].profile == "4g.40gb"'}}]
---
apiVersion: v1
kind: Pod
metadata: {name: full}
spec:
  resourceClaims: [{name: c0, resourceClaimTemplateName: full}]
  containers: [{name: main, image: work}]
