apiVersion: stowage/v1
kind: Scenario
metadata:
  name: test
spec:
  deviceHealth: Evict
  until: 10m
  timeline:
  - at: 10m
    failNode: cpu-0
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec: {machine: hgx-h100, replicas: 1, nodesPerRack: 1}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: cpu}
spec: {machine: cpu-server, replicas: 1, nodesPerRack: 1}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: four}
spec: {spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu.nvidia.com, count: 4}}]}}}
---
apiVersion: v1
kind: Pod
metadata: {name: resident}
spec:
  resourceClaims: [{name: gpus, resourceClaimTemplateName: four}]
  containers: [{name: main, image: work, resources: {claims: [{name: gpus}]}}]
---
{apiVersion: v1, kind: Namespace, metadata: {name: old}}
---
apiVersion: batch/v1
kind: Job
metadata:
  generateName: prep-
  name: prep-88mkk
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: work
