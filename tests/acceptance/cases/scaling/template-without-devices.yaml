# A pool whose template has no slices cannot grow from zero for a claim. One that keeps a node is copied from that.
# expect: pool_size("empty") == 0 and pending("from-zero") == 2
# expect: any(.events[]; .type == "NotTriggerScaleUp" and (.message | contains("1 cannot allocate all claims")))
# expect: pool_size("seeded") == 2 and running("from-one") == 2
apiVersion: stowage/v1
kind: NodePool
metadata: {name: empty}
spec: {machine: hgx-h100, maxReplicas: 4, templateHasDevices: false}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: seeded}
spec: {machine: hgx-h100, maxReplicas: 4, templateHasDevices: false, replicas: 1}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: eight}
spec: {spec: {devices: {requests: [{name: gpus, exactly: {deviceClassName: gpu.nvidia.com, count: 8}}]}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: from-zero}
spec:
  replicas: 2
  selector: {matchLabels: {app: from-zero}}
  template:
    metadata: {labels: {app: from-zero}}
    spec:
      nodeSelector: {stowage/pool: empty}
      resourceClaims: [{name: gpus, resourceClaimTemplateName: eight}]
      containers: [{name: main, resources: {limits: {cpu: 1}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: from-one}
spec:
  replicas: 2
  selector: {matchLabels: {app: from-one}}
  template:
    metadata: {labels: {app: from-one}}
    spec:
      nodeSelector: {stowage/pool: seeded}
      resourceClaims: [{name: gpus, resourceClaimTemplateName: eight}]
      containers: [{name: main, resources: {limits: {cpu: 1}}}]
