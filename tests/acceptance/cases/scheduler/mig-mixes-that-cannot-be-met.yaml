# Eight H100s have 64 memory slices and 56 compute slices, and a 4g.40gb starts only at slice 0. The pods ask for nine
# of those; for 65 memory slices; and for 57 compute slices. Each is refused, and the search does not give up.
# expect: all(.pods[]; .message | startswith("0/1 nodes are available: 1 cannot allocate all claims."))
# expect: .notices == []
# expect: .pods | length == 3
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec: {machine: hgx-h100-mig, replicas: 1}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: fours}
spec:
  spec:
    devices:
      requests:
      - name: r0
        exactly:
          deviceClassName: mig.nvidia.com
          count: 10
          selectors: [{cel: {expression: 'device.attributes["gpu.nvidia.com"].profile == "1g.10gb"'}}]
      - name: r1
        exactly:
          deviceClassName: mig.nvidia.com
          count: 3
          selectors: [{cel: {expression: 'device.attributes["gpu.nvidia.com"].profile == "2g.20gb"'}}]
      - name: r2
        exactly:
          deviceClassName: mig.nvidia.com
          count: 9
          selectors: [{cel: {expression: 'device.attributes["gpu.nvidia.com"].profile == "4g.40gb"'}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: memory}
spec:
  spec:
    devices:
      requests:
      - name: r0
        exactly:
          deviceClassName: mig.nvidia.com
          count: 9
          selectors: [{cel: {expression: 'device.attributes["gpu.nvidia.com"].profile == "1g.10gb"'}}]
      - name: r1
        exactly:
          deviceClassName: mig.nvidia.com
          count: 10
          selectors: [{cel: {expression: 'device.attributes["gpu.nvidia.com"].profile == "1g.20gb"'}}]
      - name: r2
        exactly:
          deviceClassName: mig.nvidia.com
          count: 6
          selectors: [{cel: {expression: 'device.attributes["gpu.nvidia.com"].profile == "2g.20gb"'}}]
      - name: r3
        exactly:
          deviceClassName: mig.nvidia.com
          count: 6
          selectors: [{cel: {expression: 'device.attributes["gpu.nvidia.com"].profile == "3g.40gb"'}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: small}
spec:
  spec:
    devices:
      requests:
      - name: r0
        exactly:
          deviceClassName: mig.nvidia.com
          count: 20
          selectors: [{cel: {expression: 'device.attributes["gpu.nvidia.com"].profile == "1g.10gb"'}}]
      - name: r1
        exactly:
          deviceClassName: mig.nvidia.com
          count: 9
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: compute}
spec:
  spec:
    devices:
      requests:
      - name: r0
        exactly:
          deviceClassName: mig.nvidia.com
          count: 7
          selectors: [{cel: {expression: 'device.attributes["gpu.nvidia.com"].profile == "2g.20gb"'}}]
      - name: r1
        exactly:
          deviceClassName: mig.nvidia.com
          count: 2
          selectors: [{cel: {expression: 'device.attributes["gpu.nvidia.com"].profile == "4g.40gb"'}}]
      - name: r2
        exactly:
          deviceClassName: mig.nvidia.com
          count: 2
          selectors: [{cel: {expression: 'device.attributes["gpu.nvidia.com"].profile == "3g.40gb"'}}]
---
apiVersion: v1
kind: Pod
metadata: {name: fours}
spec:
  resourceClaims: [{name: c0, resourceClaimTemplateName: fours}]
  containers: [{name: main, image: work}]
---
apiVersion: v1
kind: Pod
metadata: {name: memory}
spec:
  resourceClaims: [{name: c0, resourceClaimTemplateName: memory}]
  containers: [{name: main, image: work}]
---
apiVersion: v1
kind: Pod
metadata: {name: compute}
spec:
  resourceClaims: [{name: c0, resourceClaimTemplateName: small}, {name: c1, resourceClaimTemplateName: compute}]
  containers: [{name: main, image: work}]
