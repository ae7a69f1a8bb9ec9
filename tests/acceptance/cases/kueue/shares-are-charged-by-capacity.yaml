# A share is charged its request as the device rounds it (10Gi to 12Gi), or else the device's default (20Gi).
# args: --until 5m
# expect: running("rounded") == 2
# expect: workload("default") | .waitingOn == "Quota" and (.message | contains("4Gi more needed"))
# expect: noticed("KueueDRAIntegrationConsumableCapacity")
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 64, pods: 110}}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: gpu.example.com}
spec: {}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: devices}
spec:
  driver: gpu.nvidia.com
  nodeName: n1
  pool: {name: n1, generation: 1, resourceSliceCount: 1}
  devices:
  - name: gpu-0
    allowMultipleAllocations: true
    capacity: {memory: {value: 80Gi, requestPolicy: {default: 20Gi, validRange: {min: 4Gi, step: 4Gi}}}}
---
apiVersion: config.kueue.x-k8s.io/v1beta2
kind: Configuration
resources:
  deviceClassMappings:
  - name: gpu.memory
    deviceClassNames: [gpu.example.com]
    sources:
    - capacity:
        name: memory
        driver: gpu.nvidia.com
        deviceSelector: {cel: {expression: 'device.driver == "gpu.nvidia.com"'}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: h100}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: team}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [gpu.memory]
    flavors:
    - {name: h100, resources: [{name: gpu.memory, nominalQuota: 40Gi}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec: {clusterQueue: team}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: ten}
spec:
  spec:
    devices:
      requests:
      - name: gpu
        exactly:
          deviceClassName: gpu.example.com
          capacity: {requests: {memory: 10Gi}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: any}
spec:
  spec:
    devices:
      requests:
      - name: gpu
        exactly:
          deviceClassName: gpu.example.com
---
apiVersion: batch/v1
kind: Job
metadata: {name: rounded, labels: {kueue.x-k8s.io/queue-name: team}}
spec:
  parallelism: 2
  completions: 2
  template:
    spec: {restartPolicy: Never, containers: [{name: main}], resourceClaims: [{name: gpu, resourceClaimTemplateName: ten}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: default, labels: {kueue.x-k8s.io/queue-name: team}, annotations: {stowage/submit-at: 1m}}
spec:
  parallelism: 1
  completions: 1
  template:
    spec: {restartPolicy: Never, containers: [{name: main}], resourceClaims: [{name: gpu, resourceClaimTemplateName: any}]}
