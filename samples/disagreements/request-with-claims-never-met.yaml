# Kueue asks for capacity with a ProvisioningRequest. The Cluster Autoscaler makes no claims for the pods that it
# imagines, so they fit nowhere and nothing is bought. Try admissionChecks: [].
apiVersion: stowage/v1
kind: Scenario
metadata: {name: request-with-claims-never-met}
spec:
  until: 2h
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: system}
spec:
  machine: cpu-server
  replicas: 1
  pricePerHour: 1.6
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec:
  machine: hgx-h100
  replicas: 1
  minReplicas: 1
  maxReplicas: 8
  nodesPerRack: 4
  pricePerHour: 55
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: h100}
spec:
  nodeLabels: {stowage/pool: h100}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ProvisioningRequestConfig
metadata: {name: atomic}
spec:
  provisioningClassName: best-effort-atomic-scale-up.autoscaling.x-k8s.io
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: AdmissionCheck
metadata: {name: capacity}
spec:
  controllerName: kueue.x-k8s.io/provisioning-request
  parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: atomic}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: research}
spec:
  namespaceSelector: {}
  admissionChecksStrategy: {admissionChecks: [{name: capacity}]}
  resourceGroups:
  - coveredResources: [cpu, example.com/gpu]
    flavors:
    - {name: h100, resources: [{name: cpu, nominalQuota: 512}, {name: example.com/gpu, nominalQuota: 64}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: research}
spec:
  clusterQueue: research
---
apiVersion: config.kueue.x-k8s.io/v1beta2
kind: Configuration
resources:
  deviceClassMappings: [{name: example.com/gpu, deviceClassNames: [gpu.nvidia.com]}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: eight-gpus}
spec:
  spec:
    devices:
      requests: [{name: gpu, exactly: {deviceClassName: gpu.nvidia.com, count: 8}}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: train
  labels: {kueue.x-k8s.io/queue-name: research}
  annotations: {stowage/duration: 4h, stowage/lockstep: "true"}
spec:
  parallelism: 4
  completions: 4
  suspend: true
  template:
    spec:
      restartPolicy: Never
      resourceClaims: [{name: gpus, resourceClaimTemplateName: eight-gpus}]
      containers:
      - name: main
        image: example.com/work
        resources: {limits: {cpu: 64}, claims: [{name: gpus}]}
