# An agent on every node claims its one channel device. The autoscaler goes by a node's fullest pool of devices, so it
# never removes the nodes that the job has left. Try adminAccess: true on the agent's claim.
apiVersion: stowage/v1
kind: Scenario
metadata: {name: utilization-misjudged}
spec:
  until: 2h
---
apiVersion: v1
kind: Namespace
metadata:
  name: default
  labels: {resource.kubernetes.io/admin-access: "true"}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  template:
    node: {status: {allocatable: {cpu: 64, memory: 512Gi, pods: 110}}}
    resourceSlices:
    - {driver: gpu.example.com, devices: [{name: gpu-0}, {name: gpu-1}, {name: gpu-2}, {name: gpu-3}]}
    - {driver: fabric.example.com, devices: [{name: channel-0}]}
  replicas: 2
  minReplicas: 0
  pricePerHour: 20
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: gpu.example.com}
spec:
  selectors: [{cel: {expression: "device.driver == 'gpu.example.com'"}}]
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: fabric.example.com}
spec:
  selectors: [{cel: {expression: "device.driver == 'fabric.example.com'"}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: channel}
spec:
  spec:
    devices:
      requests:
      - {name: channel, exactly: {deviceClassName: fabric.example.com, adminAccess: false}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: four-gpus}
spec:
  spec:
    devices:
      requests:
      - {name: gpu, exactly: {deviceClassName: gpu.example.com, count: 4}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      resourceClaims: [{name: channel, resourceClaimTemplateName: channel}]
      containers:
      - name: main
        image: example.com/work
        resources: {limits: {cpu: 100m}, claims: [{name: channel}]}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: train
  annotations: {stowage/duration: 30m}
spec:
  parallelism: 2
  completions: 2
  template:
    spec:
      restartPolicy: Never
      resourceClaims: [{name: gpu, resourceClaimTemplateName: four-gpus}]
      containers:
      - name: main
        image: example.com/work
        resources: {limits: {cpu: 32}, claims: [{name: gpu}]}
