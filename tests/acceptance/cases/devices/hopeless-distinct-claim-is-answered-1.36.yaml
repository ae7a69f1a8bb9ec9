# No node meets the matchAttribute, so the search need not try each way to meet the distinctAttribute.
# expect: pod("p").message | contains("1 cannot allocate all claims")
apiVersion: stowage/v1
kind: Scenario
metadata: {name: c}
spec:
  kubernetesVersion: '1.36'
  featureGates: {}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: d}
spec: {}
---
apiVersion: v1
kind: Node
metadata: {name: n0}
status:
  allocatable: {cpu: '64', memory: 512Gi, pods: '110'}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: n0}
spec:
  driver: gpu.nvidia.com
  nodeName: n0
  pool: {name: n0, generation: 1, resourceSliceCount: 1}
  devices:
  - {name: gpu-0, attributes: {pf: {int: 0}, numa: {int: 0}}}
  - {name: gpu-1, attributes: {pf: {int: 1}, numa: {int: 0}}}
  - {name: gpu-2, attributes: {pf: {int: 2}, numa: {int: 0}}}
  - {name: gpu-3, attributes: {pf: {int: 3}, numa: {int: 0}}}
  - {name: gpu-4, attributes: {pf: {int: 4}, numa: {int: 0}}}
  - {name: gpu-5, attributes: {pf: {int: 5}, numa: {int: 0}}}
  - {name: gpu-6, attributes: {pf: {int: 6}, numa: {int: 0}}}
  - {name: gpu-7, attributes: {pf: {int: 7}, numa: {int: 0}}}
  - {name: gpu-8, attributes: {pf: {int: 0}, numa: {int: 0}}}
  - {name: gpu-9, attributes: {pf: {int: 1}, numa: {int: 0}}}
  - {name: gpu-10, attributes: {pf: {int: 2}, numa: {int: 0}}}
  - {name: gpu-11, attributes: {pf: {int: 3}, numa: {int: 0}}}
  - {name: gpu-12, attributes: {pf: {int: 4}, numa: {int: 0}}}
  - {name: gpu-13, attributes: {pf: {int: 5}, numa: {int: 0}}}
  - {name: gpu-14, attributes: {pf: {int: 6}, numa: {int: 0}}}
  - {name: gpu-15, attributes: {pf: {int: 7}, numa: {int: 0}}}
  - {name: gpu-16, attributes: {pf: {int: 0}, numa: {int: 0}}}
  - {name: gpu-17, attributes: {pf: {int: 1}, numa: {int: 0}}}
  - {name: gpu-18, attributes: {pf: {int: 2}, numa: {int: 0}}}
  - {name: gpu-19, attributes: {pf: {int: 3}, numa: {int: 0}}}
  - {name: gpu-20, attributes: {pf: {int: 4}, numa: {int: 0}}}
  - {name: gpu-21, attributes: {pf: {int: 5}, numa: {int: 0}}}
  - {name: gpu-22, attributes: {pf: {int: 6}, numa: {int: 0}}}
  - {name: gpu-23, attributes: {pf: {int: 7}, numa: {int: 0}}}
  - {name: gpu-24, attributes: {pf: {int: 0}, numa: {int: 0}}}
  - {name: gpu-25, attributes: {pf: {int: 1}, numa: {int: 0}}}
  - {name: gpu-26, attributes: {pf: {int: 2}, numa: {int: 0}}}
  - {name: gpu-27, attributes: {pf: {int: 3}, numa: {int: 0}}}
  - {name: gpu-28, attributes: {pf: {int: 4}, numa: {int: 0}}}
  - {name: gpu-29, attributes: {pf: {int: 5}, numa: {int: 0}}}
  - {name: gpu-30, attributes: {pf: {int: 6}, numa: {int: 0}}}
  - {name: gpu-31, attributes: {pf: {int: 7}, numa: {int: 0}}}
  - {name: x, attributes: {pf: {int: 99}, numa: {int: 1}}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: c}
spec:
  devices:
    requests:
    - name: a
      exactly:
        deviceClassName: d
        count: 8
        selectors:
        - cel: {expression: 'device.attributes["gpu.nvidia.com"].numa == 0'}
    - name: b
      exactly:
        deviceClassName: d
        selectors:
        - cel: {expression: 'device.attributes["gpu.nvidia.com"].numa == 1'}
    constraints:
    - requests: [a]
      distinctAttribute: gpu.nvidia.com/pf
    - {matchAttribute: gpu.nvidia.com/numa}
---
apiVersion: v1
kind: Pod
metadata: {name: p}
spec:
  restartPolicy: Never
  containers:
  - name: m
    image: w
    resources:
      limits: {}
  resourceClaims:
  - {name: c, resourceClaimName: c}
